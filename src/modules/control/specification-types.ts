import { UserError } from '../../errors/user-error.js';
import { repr, toText } from '../../values/print.js';
import { isDict, type Value } from '../../values/value.js';
import { toBoolean, toDict, toFloat, toInteger, toList } from '../arguments.js';

type Conversion = (value: Value) => Value;

const CONVERSIONS: ReadonlyMap<string, Conversion> = new Map<string, Conversion>([
  ['str', (value) => toText(value ?? '')],
  ['path', (value) => toText(value ?? '')],
  ['raw', (value) => value],
  ['bool', toBoolean],
  ['int', (value) => BigInt(toInteger(value))],
  ['float', toFloat],
  ['dict', toDict],
  ['list', (value) => toList(value ?? refuse(value))],
  ['json', toJsonSource],
  ['jsonarg', toJsonSource],
  ['bytes', (value) => size(value, /^\s*\d*\.?\d+\s*(?:[KMGTPEZYkmgtpezy]B?|B|[a-z]*bytes?)?\s*$/)],
  ['bits', (value) => size(value, /^\s*\d*\.?\d+\s*(?:[KMGTPEZYkmgtpezy]b?|b|[a-z]*bits?)?\s*$/)],
]);

/** `value` as the type that an argument specification names, or why it is none. */
export function convertTo(type: string, value: Value): { value: Value } | { complaint: string } {
  const convert = CONVERSIONS.get(type);
  if (convert === undefined) return { complaint: 'there is no such type' };
  try {
    return { value: convert(value) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { complaint: `${repr(value)} cannot be converted to ${type === 'int' ? 'an' : 'a'} ${type}` };
  }
}

function toJsonSource(value: Value): Value {
  return typeof value === 'string' || Array.isArray(value) || isDict(value) ? value : refuse(value);
}

function size(value: Value, form: RegExp): Value {
  return form.test(toText(value)) ? value : refuse(value);
}

function refuse(value: Value): never {
  throw new UserError(`${repr(value)} has the wrong type`);
}
