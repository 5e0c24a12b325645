import { LazyDict } from '../../values/lazy-dict.js';
import { mapTuple, PyObject, Tuple, type Value } from '../../values/value.js';
import { Walk } from '../../values/walk.js';
import { isKnownSettled } from '../runtime/finish.js';

/** `value` with each object in it converted, at any depth. A list or dict in which none changes is not copied. */
export function withObjects(value: Value, convert: (object: PyObject) => Value, depth = 0, walk?: Walk): Value {
  if (value instanceof PyObject) return convert(value);
  if (value === null || typeof value !== 'object' || value instanceof LazyDict || isKnownSettled(value)) return value;
  const onward = walk ?? new Walk();
  onward.enter(value, depth);
  const parts = [...value.values()];
  const converted = parts.map((part) => withObjects(part, convert, depth + 1, onward));
  if (converted.every((part, at) => Object.is(part, parts[at]))) return value;
  if (value instanceof Map) return new Map(Array.from(value.keys(), (key, at) => [key, converted[at] ?? null]));
  return value instanceof Tuple ? mapTuple(value, (_, at) => converted[at] ?? null) : converted;
}
