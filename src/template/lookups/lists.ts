import { UserError } from '../../errors/user-error.js';
import { requireDict, requireText } from '../../values/arguments.js';
import { equals } from '../../values/equality.js';
import { itemsOf } from '../../values/iterate.js';
import { isTruthy } from '../../values/truth.js';
import { dict, isDict, tuple, type Dict, type Value } from '../../values/value.js';
import { Walk } from '../../values/walk.js';
import { product, zipLongest } from '../filters/combinatorics.js';
import { subelementsOf } from '../filters/dicts.js';
import { flatten } from '../filters/sequences.js';
import { booleanWord } from '../plugin-options.js';
import { Random } from '../random/random.js';
import type { LookupTable } from './table.js';

export const listLookups: LookupTable = {
  list: (terms) => [...terms],
  items: spliced,
  indexed_items: (terms) => spliced(terms).map((item, index) => tuple([BigInt(index), item])),
  dict: (terms) =>
    terms.flatMap((term) => Array.from(requireDict(term, 'each term'), ([key, value]) => dict({ key, value }))),
  nested,
  together: (terms) => zipLongest(listsOf(terms), null).map(spliced),
  random_choice: (terms) => (terms.length === 0 ? [] : [new Random().choice(terms)]),
  subelements,
  'community.general.cartesian': (terms) => product(listsOf(terms)).map(spliced),
  'community.general.flattened': (terms) => flattened(terms),
};

function spliced(terms: readonly Value[]): Value[] {
  return flatten(terms, 1, false);
}

/** A row is flattened by one level as each list joins it, and once more at the end. */
function nested(terms: readonly Value[]): Value[] {
  const rows = listsOf(terms).reduce((before, list) => product([before, list]).map(spliced));
  return rows.map((row) => spliced(itemsOf(row)));
}

function listsOf(terms: readonly Value[]): Value[][] {
  if (terms.length === 0) throw new UserError('at least one list is needed');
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
  if (!(Array.isArray(source) || isDict(source)) || path === undefined || extra !== undefined) {
    throw new UserError('the terms must be a list or dict, the key of the inner lists, and optionally flags');
  }
  const keys = requireText(path, 'the key').split('.');
  const skipsMissing = skipMissingOf(requireDict(flags, 'the flags'));
  if (isDict(source) && isSkipped(source)) return [];
  return [...source.values()]
    .map((item) => requireDict(item, 'each item'))
    .filter((item) => !isSkipped(item))
    .flatMap((item) => {
      const rest = without(item, keys);
      return subelementsOf(item, keys, skipsMissing).map((element) => tuple([rest, element]));
    });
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
