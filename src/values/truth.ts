import { PyObject, type Value } from './value.js';

/** Python's `bool`. */
export function isTruthy(value: Value): boolean {
  if (typeof value === 'number') return value !== 0;
  if (value === null || typeof value !== 'object') return Boolean(value);
  if (value instanceof PyObject) return value.truth?.() ?? value.items?.().length !== 0;
  return (value instanceof Map ? value.size : value.length) > 0;
}
