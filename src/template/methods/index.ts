import { Bytes } from '../../values/bytes.js';
import { Range } from '../../values/range.js';
import { NamedTuple, PyObject, Tuple, type Value } from '../../values/value.js';
import { BYTES_METHODS } from './bytes.js';
import { DICT_METHODS, DICT_MUTATORS } from './dict.js';
import { LIST_METHODS, LIST_MUTATORS, TUPLE_METHODS } from './list.js';
import { numberAttribute } from './number.js';
import { bound, Mutator } from './table.js';
import { TEXT_METHODS } from './text.js';

export const MUTATOR_NAMES: ReadonlySet<string> = new Set([...LIST_MUTATORS.keys(), ...DICT_MUTATORS.keys()]);

export function isDictMethod(name: string): boolean {
  return DICT_METHODS.has(name) || DICT_MUTATORS.has(name);
}

/** Python's `getattr`, for all that a template may reach. */
export function attributeOf(target: Value, name: string): Value | undefined {
  if (target instanceof Map) return bound(DICT_METHODS, target, name) ?? bound(DICT_MUTATORS, target, name, Mutator);
  if (typeof target === 'string') return bound(TEXT_METHODS, target, name);
  if (target instanceof NamedTuple && target.names.includes(name)) return target[target.names.indexOf(name)];
  if (target instanceof Tuple) return bound(TUPLE_METHODS, target, name);
  if (Array.isArray(target)) return bound(LIST_METHODS, target, name) ?? bound(LIST_MUTATORS, target, name, Mutator);
  if (target instanceof Bytes) return bound(BYTES_METHODS, target, name);
  if (target instanceof Range && TUPLE_METHODS.has(name)) return bound(TUPLE_METHODS, target.items(), name);
  if (target instanceof PyObject) return target.attribute?.(name);
  return target === null ? undefined : numberAttribute(target, name);
}
