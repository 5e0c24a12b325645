import { UserError } from '../../errors/user-error.js';
import type { Arguments } from '../../values/arguments.js';
import { operate } from '../../values/arithmetic.js';
import { definedItems, itemsOf, lengthOf } from '../../values/iterate.js';
import { toText, typeName } from '../../values/print.js';
import { checkItemCount } from '../../values/size.js';
import { Undefined } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import { Walk } from '../../values/walk.js';
import { wholeNumber } from '../plugin-options.js';
import type { CallContext } from '../plugin.js';
import { attributeGetter } from './attribute.js';
import type { FilterTable } from './table.js';

export const sequenceFilters: FilterTable = {
  length: (input) => BigInt(lengthOf(input)),
  count: (input) => BigInt(lengthOf(input)),
  list: definedItems,
  first: (input) => itemAt(input, 0, 'first'),
  last: (input) => itemAt(input, -1, 'last'),
  reverse: (input) => (typeof input === 'string' ? [...input].reverse().join('') : definedItems(input).reverse()),
  join: (input, args, context) => {
    const separator = toText(args.value('d', ''));
    return itemsOf(input)
      .map(attributeGetter(context, args.optional('attribute')))
      .map(toText)
      .join(separator);
  },
  flatten: (input, args) => {
    const levels = args.optional('levels');
    const depth = levels === undefined ? Infinity : Number(wholeNumber(levels, 'levels'));
    return flatten(itemsOf(input), depth, args.flag('skip_nulls', true));
  },
  sum,
  batch,
  slice,
};

export function flatten(items: readonly Value[], levels: number, skipNulls: boolean): Value[] {
  const flat: Value[] = [];
  const walk = new Walk();
  const add = (list: readonly Value[], depth: number): void => {
    walk.enter(list, depth);
    for (const item of list) {
      if (item instanceof Undefined) item.fail();
      if (skipNulls && (item === null || item === 'None' || item === 'null')) continue;
      const isSequence = Array.isArray(item) || typeName(item) === 'range';
      if (isSequence && depth < levels) add(itemsOf(item), depth + 1);
      else flat.push(item);
    }
  };
  add(items, 0);
  return flat;
}

function itemAt(input: Value, index: number, which: string): Value {
  const item = itemsOf(input).at(index);
  return item === undefined ? new Undefined(`No ${which} item, sequence was empty.`) : item;
}

function sum(input: Value, args: Arguments, context: CallContext): Value {
  const terms = itemsOf(input).map(attributeGetter(context, args.optional('attribute')));
  const start = args.value('start', 0n);
  if (typeof start === 'string') throw new UserError('strings cannot be summed', { hint: 'use the join filter' });
  // Python carries the rounding errors of floats along, and adds them at the end.
  let lost = 0;
  const total = terms.reduce((before: Value, term) => {
    const after = operate('+', before, term);
    if (typeof before === 'number' && typeof after === 'number') lost += roundingError(before, Number(term), after);
    return after;
  }, start);
  return typeof total === 'number' && lost !== 0 && Number.isFinite(lost) ? total + lost : total;
}

function roundingError(a: number, b: number, rounded: number): number {
  return Math.abs(a) >= Math.abs(b) ? a - rounded + b : b - rounded + a;
}

function batch(input: Value, args: Arguments): Value {
  const [items, size, filler] = [definedItems(input), args.integer('linecount'), args.optional('fill_with')];
  if (size < 1) throw new UserError("'linecount' must be at least 1");
  if (filler !== undefined) checkItemCount(size);
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) => {
    const row = items.slice(index * size, (index + 1) * size);
    return filler === undefined ? row : [...row, ...Array<Value>(size - row.length).fill(filler)];
  });
}

/** The first columns take one item more each, until none is left over. */
function slice(input: Value, args: Arguments): Value {
  const [items, count, filler] = [definedItems(input), args.integer('slices'), args.optional('fill_with')];
  if (count === 0) throw new UserError("'slices' cannot be 0");
  checkItemCount(count);
  const longer = items.length % count;
  const startOf = (index: number): number => index * Math.floor(items.length / count) + Math.min(index, longer);
  return Array.from({ length: count }, (_, index) => {
    const column = items.slice(startOf(index), startOf(index + 1));
    return filler !== undefined && index >= longer ? [...column, filler] : column;
  });
}
