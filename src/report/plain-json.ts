import { toText } from '../values/print.js';
import { isDict, PyObject, type Dict, type Scalar, type Value } from '../values/value.js';

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export interface JsonObject {
  readonly [key: string]: Json;
}

/** A value as `JSON.parse` would give it. What a JavaScript number cannot hold exactly becomes text. */
export function plainJson(value: Value): Json {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === 'number') return Number.isFinite(value) ? value : toText(value);
  if (value instanceof PyObject) return value.text();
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
