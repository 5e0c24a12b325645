import { UserError } from '../../errors/user-error.js';
import { requireDict, wrongType, type Arguments } from '../../values/arguments.js';
import { dictGet, dictSet, toKey } from '../../values/dict-keys.js';
import { definedEntries, itemsOf } from '../../values/iterate.js';
import { repr, toText } from '../../values/print.js';
import { Undefined } from '../../values/undefined.js';
import { isDict, PyObject, tuple, type Dict, type Value } from '../../values/value.js';
import type { CallContext } from '../plugin.js';
import type { FilterTable } from './table.js';

export const dictFilters: FilterTable = {
  items: (input) => definedEntries(requireDict(input)).map(tuple),
  dict2items: (input, args) => {
    const [keyName, valueName] = [toKey(args.value('key_name', 'key')), toKey(args.value('value_name', 'value'))];
    return definedEntries(requireDict(input)).map(([key, value]): Dict =>
      new Map().set(keyName, key).set(valueName, value),
    );
  },
  items2dict: (input, args) => {
    const [keyName, valueName] = [args.value('key_name', 'key'), args.value('value_name', 'value')];
    return dictOf(requireList(input).map((item) => [requireKey(item, keyName), requireKey(item, valueName)]));
  },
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
  if (value === undefined) throw new UserError(`an item has no key ${repr(key)}`);
  return value;
}

/** The items by one of their members. */
export function keyedBy(items: readonly Value[], member: Value, duplicates: 'error' | 'overwrite'): Dict {
  const result: Dict = new Map();
  for (const item of items) {
    const key = requireKey(item, member);
    if (duplicates === 'error' && dictGet(result, key) !== undefined)
      throw new UserError(`the key ${repr(key)} is not unique`);
    dictSet(result, key, item);
  }
  return result;
}

function rekeyOnMember(input: Value, args: Arguments): Value {
  if (typeof input === 'string') throw wrongType(input, 'the input', 'a list or a dict');
  const items = isDict(input) ? [...input.values()] : itemsOf(input);
  return keyedBy(items, args.value('key'), args.choice('duplicates', ['error', 'overwrite'], 'error'));
}

function subelements(input: Value, args: Arguments): Value {
  const path = args.value('subelements');
  const keys = typeof path === 'string' ? path.split('.') : requireList(path, "'subelements'");
  const skipsMissing = args.flag('skip_missing');
  return (isDict(input) ? [...input.values()] : requireList(input)).flatMap((item) =>
    subelementsOf(item, keys, skipsMissing).map((element) => tuple([item, element])),
  );
}

export function subelementsOf(item: Value, keys: readonly Value[], skipsMissing: boolean): Value[] {
  let found = item;
  for (const key of keys) {
    if (skipsMissing && isDict(found) && dictGet(found, key) === undefined) return [];
    found = requireKey(found, key);
  }
  return requireList(found, `'${keys.map(toText).join('.')}'`);
}

/** Unlike a dot, it never falls back on a key of that name. */
function attr(input: Value, args: Arguments, context: CallContext): Value {
  const name = args.text('name');
  const value = context.member(isDict(input) && input.has(name) ? new Map() : input, name);
  return value instanceof PyObject || input instanceof PyObject ? value : new Undefined(`no attribute '${name}'`);
}
