import { UserError } from '../../errors/user-error.js';
import type { Arguments } from '../../values/arguments.js';
import { dictGet, dictSet, storedKey, toKey } from '../../values/dict-keys.js';
import { definedEntries, itemsOf } from '../../values/iterate.js';
import { repr } from '../../values/print.js';
import { defined } from '../../values/undefined.js';
import { Tuple, tuple, type Dict } from '../../values/value.js';
import { methodTable } from './table.js';

export const DICT_METHODS = methodTable<Dict>({
  keys: (dict) => [...dict.keys()],
  values: (dict) => Array.from(dict.values(), defined),
  items: (dict) => definedEntries(dict).map(tuple),
  copy: (dict) => new Map(dict),
  fromkeys: (_, args) => dictOfKeys(args),
  get(dict, args) {
    const [key, fallback] = [args.value('key'), args.value('default', null)];
    const value = dictGet(dict, key instanceof Tuple ? key : toKey(key));
    return value === undefined ? fallback : value;
  },
});

export const DICT_MUTATORS = methodTable<Dict>({
  update(dict, args) {
    addEntries(dict, args);
    return null;
  },
  setdefault(dict, args) {
    const [key, fallback] = [args.value('key'), args.value('default', null)];
    if (dictGet(dict, key) === undefined) dictSet(dict, key, fallback);
    return dictGet(dict, key) ?? null;
  },
  pop(dict, args) {
    const [key, fallback] = [storedKey(dict, toKey(args.value('key'))), args.given('default')];
    const value = dict.has(key) ? dict.get(key) : fallback;
    if (value === undefined) throw new UserError(`the dict has no key ${repr(key)}`);
    dict.delete(key);
    return value;
  },
  popitem(dict) {
    const last = [...dict].at(-1);
    if (!last) throw new UserError('popitem(): the dict is empty');
    dict.delete(last[0]);
    return tuple(last);
  },
  clear(dict) {
    dict.clear();
    return null;
  },
});

/** Python's `dict(source, **entries)`, where the source is a dict or pairs. */
export function dictFrom(args: Arguments): Dict {
  return addEntries(new Map(), args);
}

function addEntries(dict: Dict, args: Arguments): Dict {
  const [source = [], ...extra] = args.rest();
  if (extra.length > 0) throw new UserError('a dict is made from at most one argument without a name');
  for (const pair of source instanceof Map ? [...source] : itemsOf(source)) {
    const [key, value, ...rest] = itemsOf(pair);
    if (key === undefined || value === undefined || rest.length > 0) {
      throw new UserError('a dict is made from pairs of a key and a value');
    }
    dictSet(dict, key, source instanceof Map ? defined(value) : value);
  }
  for (const [name, value] of args.restNamed()) dict.set(name, value);
  return dict;
}

/** Python's `dict.fromkeys`. */
export function dictOfKeys(args: Arguments): Dict {
  const [keys, value] = [itemsOf(args.value('iterable')), args.value('value', null)];
  const dict: Dict = new Map();
  for (const key of keys) dictSet(dict, key, value);
  return dict;
}
