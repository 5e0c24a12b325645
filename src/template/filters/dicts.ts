import { UserError } from '../../errors/user-error.js';
import { classOf, requireDict, wrongType, type Arguments } from '../../values/arguments.js';
import { dictGet, dictSet, toKey } from '../../values/dict-keys.js';
import { definedEntries, isIterable, itemsOf } from '../../values/iterate.js';
import { repr, toText } from '../../values/print.js';
import { defined, Undefined } from '../../values/undefined.js';
import { isDict, PyObject, tuple, type Dict, type Value } from '../../values/value.js';
import type { CallContext } from '../plugin.js';
import type { FilterTable } from './table.js';

export const dictFilters: FilterTable = {
  items: (input) => definedEntries(requireDict(input)).map(tuple),
  dict2items: (input, args) => {
    const [keyName, valueName] = [toKey(args.value('key_name', 'key')), toKey(args.value('value_name', 'value'))];
    if (!isDict(input)) throw new UserError(`dict2items requires a dictionary, got ${classOf(input)} instead.`);
    return definedEntries(input).map(([key, value]): Dict => new Map().set(keyName, key).set(valueName, value));
  },
  items2dict: itemsToDict,
  rekey_on_member: rekeyOnMember,
  subelements,
  attr,
};

export function requireList(value: Value, what = 'the input'): Value[] {
  if (!Array.isArray(value)) throw wrongType(value, what, 'a list');
  return value;
}

export function requirePair(item: Value): [Value, Value] {
  const [key, value, extra] = itemsOf(item);
  if (key === undefined || value === undefined || extra !== undefined) throw new UserError('each item must be a pair');
  return [key, value];
}

export function dictOf(entries: readonly (readonly [key: Value, value: Value])[]): Dict {
  const result: Dict = new Map();
  for (const [key, value] of entries) dictSet(result, key, value);
  return result;
}

export function requireKey(item: Value, key: Value): Value {
  const value = dictGet(requireDict(item, 'each item'), key);
  if (value === undefined) throw new UserError(`Key ${repr(key)} was not found.`);
  return value;
}

/** With numbers for the two names, the items may be lists. */
function itemsToDict(input: Value, args: Arguments): Value {
  const [keyName, valueName] = [args.value('key_name', 'key'), args.value('value_name', 'value')];
  if (!Array.isArray(input)) throw new UserError(`items2dict requires a list, got ${classOf(input)} instead.`);
  const partOf = (item: Value, name: Value): Value => {
    const isIndexed = Array.isArray(item) && typeof name === 'bigint';
    if (!isIndexed && !isDict(item))
      throw new UserError(`items2dict requires a list of dictionaries, got an item of ${classOf(item)} instead.`);
    const part = isDict(item) ? dictGet(item, name) : item.at(Number(name));
    if (part !== undefined) return part;
    throw new UserError(
      `items2dict requires each dictionary in the list to contain the keys ${repr(keyName)} and ${repr(valueName)}`,
    );
  };
  return dictOf(input.map((item) => [partOf(item, keyName), partOf(item, valueName)]));
}

/** The items by one of their members. */
export function keyedBy(items: readonly Value[], member: Value, duplicates: 'error' | 'overwrite'): Dict {
  const result: Dict = new Map();
  for (const item of items) {
    const key = requireKey(item, member);
    if (duplicates === 'error' && dictGet(result, key) !== undefined)
      throw new UserError(`Key ${repr(key)} is not unique, cannot convert to dict.`);
    dictSet(result, key, item);
  }
  return result;
}

function rekeyOnMember(input: Value, args: Arguments): Value {
  if (typeof input === 'string' || !isIterable(input)) throw new UserError('Type is not a valid list, set, or dict');
  const items = isDict(input) ? [...input.values()] : itemsOf(input);
  if (!items.map(defined).every(isDict)) throw new UserError('List item is not a valid dict');
  const refusal = (given: string): string => `duplicates parameter to rekey_on_member has unknown value '${given}'`;
  return keyedBy(items, args.value('key'), args.choice('duplicates', ['error', 'overwrite'], 'error', refusal));
}

function subelements(input: Value, args: Arguments): Value {
  const path = args.value('subelements');
  const keys = typeof path === 'string' ? path.split('.') : path;
  if (!isDict(input) && !Array.isArray(input)) throw new UserError('obj must be a list of dicts or a nested dict');
  if (!Array.isArray(keys)) throw new UserError('subelements must be a list or a string');
  const skipsMissing = args.flag('skip_missing');
  return [...input.values()].flatMap((item) =>
    subelementsOf(item, keys, skipsMissing).map((element) => tuple([item, element])),
  );
}

function subelementsOf(item: Value, keys: readonly Value[], skipsMissing: boolean): Value[] {
  let found = item;
  for (const key of keys) {
    if (!isDict(found))
      throw new UserError(`the key ${toText(key)} should point to a dictionary, got ${classOf(found)}`);
    const inner = dictGet(found, key);
    if (inner === undefined && skipsMissing) return [];
    if (inner === undefined) throw new UserError(`could not find ${repr(key)} key in iterated item`);
    found = inner;
  }
  if (Array.isArray(found)) return found;
  throw new UserError(`the key ${repr(keys.at(-1) ?? '')} should point to a list, got ${classOf(found)}`);
}

/** Unlike a dot, it never falls back on a key of that name. */
function attr(input: Value, args: Arguments, context: CallContext): Value {
  const name = args.text('name');
  const value = context.member(isDict(input) && input.has(name) ? new Map() : input, name);
  return value instanceof PyObject || input instanceof PyObject ? value : new Undefined(`no attribute '${name}'`);
}
