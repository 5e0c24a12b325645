import { UserError } from '../../errors/user-error.js';
import { classOf, requireDict } from '../../values/arguments.js';
import { equals } from '../../values/equality.js';
import { itemsOf } from '../../values/iterate.js';
import { isTruthy } from '../../values/truth.js';
import { dict, isDict, tuple, type Dict, type Value } from '../../values/value.js';
import { Walk } from '../../values/walk.js';
import { product, zipLongest } from '../filters/combinatorics.js';
import { flatten } from '../filters/sequences.js';
import { booleanWord } from '../plugin-options.js';
import { Random } from '../random/random.js';
import type { LookupTable } from './table.js';

export const listLookups: LookupTable = {
  list: (terms) => [...terms],
  items: spliced,
  indexed_items: (terms) => spliced(terms).map((item, index) => tuple([BigInt(index), item])),
  dict: (terms) =>
    terms.flatMap((term) =>
      Array.from(dictFor("the 'dict' lookup plugin", term), ([key, value]) => dict({ key, value })),
    ),
  nested,
  together: (terms) =>
    zipLongest(listsOf(terms, 'with_together requires at least one element in each list'), null).map(spliced),
  random_choice: (terms) => (terms.length === 0 ? [] : [new Random().choice(terms)]),
  subelements,
  'community.general.cartesian': (terms) =>
    product(listsOf(terms, 'with_cartesian requires at least one element in each list')).map(spliced),
  'community.general.flattened': (terms) => flattened(terms),
};

function spliced(terms: readonly Value[]): Value[] {
  return flatten(terms, 1, false);
}

/** A row is flattened by one level as each list joins it, and once more at the end. */
function nested(terms: readonly Value[]): Value[] {
  const rows = listsOf(terms, 'with_nested requires at least one element in the nested list').reduce((before, list) =>
    product([before, list]).map(spliced),
  );
  return rows.map((row) => spliced(itemsOf(row)));
}

function listsOf(terms: readonly Value[], refusal: string): Value[][] {
  if (terms.length === 0) throw new UserError(refusal);
  return terms.map(itemsOf);
}

/** The word None or null ends the list that holds it. */
function flattened(items: readonly Value[], flat: Value[] = [], depth = 0, walk = new Walk()): Value[] {
  walk.enter(items, depth);
  const end = items.findIndex((item) => equals(item, 'None') || item === 'null');
  for (const item of items.slice(0, end < 0 ? undefined : end)) {
    if (Array.isArray(item)) flattened(item, flat, depth + 1, walk);
    else flat.push(item);
  }
  return flat;
}

function subelements(terms: readonly Value[]): Value[] {
  const [source, path, flags = new Map(), extra] = terms;
  if (!(Array.isArray(source) || isDict(source)) || typeof path !== 'string' || extra !== undefined) {
    throw new UserError(
      'subelements lookup expects a list of two or three items, first a dict or a list, second a string pointing to the subkey',
    );
  }
  const keys = path.split('.');
  const skipsMissing = skipMissingOf(requireDict(flags, 'the flags'));
  if (isDict(source) && isSkipped(source)) return [];
  return [...source.values()]
    .map((item) => dictFor('subelements lookup', item))
    .filter((item) => !isSkipped(item))
    .flatMap((item) => {
      const rest = without(item, keys);
      return innerList(item, keys, skipsMissing).map((element) => tuple([rest, element]));
    });
}

/** Unlike the filter, the lookup also skips an item whose path leads through something that is not a dict. */
function innerList(item: Dict, [key = '', ...deeper]: readonly string[], skipsMissing: boolean): Value[] {
  const inner = item.get(key);
  if (inner === undefined) {
    if (skipsMissing) return [];
    throw new UserError(`could not find '${key}' key in iterated item`);
  }
  if (deeper.length === 0) {
    if (Array.isArray(inner)) return inner;
    throw new UserError(`the key ${key} should point to a list, got ${classOf(inner)}`);
  }
  if (isDict(inner)) return innerList(inner, deeper, skipsMissing);
  if (skipsMissing) return [];
  throw new UserError(`the key ${key} should point to a dictionary, got ${classOf(inner)}`);
}

function dictFor(lookup: string, value: Value): Dict {
  if (isDict(value)) return value;
  throw new UserError(`${lookup} expects a dictionary, got ${classOf(value)}`);
}

function skipMissingOf(flags: Dict): boolean {
  if ([...flags.keys()].some((name) => name !== 'skip_missing')) throw new UserError("the only flag is 'skip_missing'");
  return booleanWord(flags.get('skip_missing') ?? false) ?? false;
}

function isSkipped(result: Dict): boolean {
  return isTruthy(result.get('skipped') ?? false);
}

/** The lookup, unlike the filter, takes the inner list out of the item. */
function without(item: Dict, [key = '', ...deeper]: readonly string[]): Dict {
  const copy = new Map(item);
  const inner = item.get(key);
  if (deeper.length === 0) copy.delete(key);
  else if (isDict(inner)) copy.set(key, without(inner, deeper));
  return copy;
}
