import { UserError } from '../errors/user-error.js';
import { Bytes } from './bytes.js';
import { storedKey, toKey } from './dict-keys.js';
import { equals } from './equality.js';
import { typeName } from './print.js';
import { checkItemCount } from './size.js';
import { defined, Undefined } from './undefined.js';
import { PyObject, Tuple, type Dict, type Scalar, type Value } from './value.js';

/** What a `for` walks over: a string's characters, a dict's keys. A list is given as it is, so do not change it. */
export function itemsOf(value: Value): Value[] {
  if (Array.isArray(value)) return value;
  if (typeof value === 'string') return charactersOf(value);
  if (value instanceof Map) return Array.from(value.keys());
  if (value instanceof PyObject && value.items) return value.items();
  throw new UserError(`'${typeName(value)}' object is not iterable`);
}

/** For a filter that takes every item out of its input: in Ansible, it fails on one that is undefined. */
export function definedItems(value: Value): Value[] {
  return itemsOf(value).map(defined);
}

export function definedEntries(dict: Dict): [Scalar, Value][] {
  return Array.from(dict, ([key, value]) => [key, defined(value)]);
}

export function charactersOf(text: string): string[] {
  checkItemCount(text.length);
  return Array.from(text);
}

export function isIterable(value: Value): boolean {
  if (value instanceof PyObject) return value.items !== undefined;
  return typeof value === 'string' || Array.isArray(value) || value instanceof Map;
}

/** Python's `len`. */
export function lengthOf(value: Value): number {
  if (typeof value === 'string') return value.replace(/[\ud800-\udbff](?=[\udc00-\udfff])/g, '').length;
  if (value instanceof Map) return value.size;
  if (!isIterable(value)) throw new UserError(`object of type '${typeName(value)}' has no len()`);
  return itemsOf(value).length;
}

/** Whether JavaScript's indexes into `text` differ from Python's. */
export function hasAstral(text: string): boolean {
  return /[\ud800-\udbff]/.test(text);
}

/** Python's `item in container`. */
export function contains(container: Value, item: Value): boolean {
  if (container instanceof Map) return !(item instanceof Tuple) && container.has(storedKey(container, toKey(item)));
  if (container instanceof Bytes && item instanceof Bytes) return container.data.includes(item.data);
  if (typeof container !== 'string') return itemsOf(container).some((candidate) => equals(candidate, item));
  if (item instanceof Undefined) item.fail();
  if (typeof item !== 'string') {
    throw new UserError(`'in <string>' requires string as left operand, not ${typeName(item)}`);
  }
  return container.includes(item);
}
