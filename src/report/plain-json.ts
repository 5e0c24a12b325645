import { PyDate, PyDateTime } from '../values/dates.js';
import { toText } from '../values/print.js';
import { isDict, PyObject, type Dict, type Scalar, type Value } from '../values/value.js';
import type { Json, JsonObject } from './json-event-types.js';

/** A value as `JSON.parse` would give it. What a JavaScript number cannot hold exactly becomes text. */
export function plainJson(value: Value): Json {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === 'number') return Number.isFinite(value) ? value : toText(value);
  if (value instanceof PyObject) return objectText(value);
  if (Array.isArray(value)) return value.map(plainJson);
  return isDict(value) ? plainObject(value) : value;
}

export function plainObject(fields: Dict): JsonObject {
  return Object.fromEntries([...fields].map(([key, value]) => [keyText(key), plainJson(value)]));
}

/** A key of a dict, as JSON spells it. */
export function keyText(key: Scalar): string {
  return key === null || typeof key === 'boolean' ? String(key) : toText(key);
}

/** Dates are written as JSON has them. */
export function objectText(object: PyObject): string {
  return object instanceof PyDate || object instanceof PyDateTime ? object.isoFormat() : object.text();
}
