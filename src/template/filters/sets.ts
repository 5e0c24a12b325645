import { equals } from '../../values/equality.js';
import { itemsOf } from '../../values/iterate.js';
import { Undefined } from '../../values/undefined.js';
import { Tuple, type Value } from '../../values/value.js';
import { NumberSet } from './number-set.js';
import type { FilterBody, FilterTable } from './table.js';

type Operation = 'union' | 'intersect' | 'difference' | 'symmetricDifference';

export const IN_GIVEN_ORDER: Readonly<Record<Operation, (a: Value[], b: Value[]) => Value[]>> = {
  union: (a, b) => [...a, ...b],
  intersect: (a, b) => a.filter(memberOf(b)),
  difference: without,
  symmetricDifference: (a, b) => [...without(a, b), ...without(b, a)],
};

export const setFilters: FilterTable = {
  union: setFilter('union'),
  intersect: setFilter('intersect'),
  difference: setFilter('difference'),
  symmetric_difference: setFilter('symmetricDifference'),
};

/** The first item of each key. */
export function distinct(items: readonly Value[], keyOf = (item: Value): Value => item): Value[] {
  const seen = new ValueSet();
  return items.filter((item) => seen.add(keyOf(item)));
}

export function isHashable(value: Value): boolean {
  return value instanceof Tuple ? value.every(isHashable) : !Array.isArray(value) && !(value instanceof Map);
}

/** Python's sets hold numbers in a fixed order, which we follow. That of strings changes from run to run. */
function setFilter(operation: Operation): FilterBody {
  return (input, args) => {
    const [a, b] = [itemsOf(input), itemsOf(args.value('b'))];
    if (a.every(isNumber) && b.every(isNumber)) return NumberSet.of(a)[operation](NumberSet.of(b)).members();
    return distinct(IN_GIVEN_ORDER[operation](a, b));
  };
}

function isNumber(value: Value): value is bigint | number {
  return typeof value === 'bigint' || (typeof value === 'number' && Number.isFinite(value));
}

function without(items: readonly Value[], others: readonly Value[]): Value[] {
  const isOther = memberOf(others);
  return items.filter((item) => !isOther(item));
}

export function memberOf(items: readonly Value[]): (item: Value) => boolean {
  const set = new ValueSet();
  for (const item of items) set.add(item);
  return (item) => set.has(item);
}

/** Strings, the usual members, are found at once, and other values by Python's `==`. */
class ValueSet {
  private readonly strings = new Set<string>();
  private readonly others: Value[] = [];

  has(value: Value): boolean {
    if (value instanceof Undefined) value.fail();
    return typeof value === 'string' ? this.strings.has(value) : this.others.some((other) => equals(other, value));
  }

  /** Whether it was new. */
  add(value: Value): boolean {
    if (this.has(value)) return false;
    if (typeof value === 'string') this.strings.add(value);
    else this.others.push(value);
    return true;
  }
}
