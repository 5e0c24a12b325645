import { UserError } from '../errors/user-error.js';
import { parseInteger } from '../values/number-text.js';
import { asNumber, truncate } from '../values/numbers.js';
import { repr, toText } from '../values/print.js';
import type { Value } from '../values/value.js';

/** Python's `int`: a number, or the text of one. */
export function wholeNumber(value: Value, name: string): bigint {
  const number = typeof value === 'string' ? parseInteger(value) : asNumber(value);
  if (number === undefined) throw new UserError(`'${name}' must be an integer, not ${repr(value)}`);
  return truncate(number);
}

/** One of Ansible's words for yes and no, or `undefined` for anything else. */
export function booleanWord(value: Value): boolean | undefined {
  if (typeof value === 'number') return value === 0 || value === 1 ? value === 1 : undefined;
  const word = toText(value).trim();
  if (/^(?:y|yes|on|1|true|t)$/i.test(word)) return true;
  return /^(?:n|no|off|0|false|f)$/i.test(word) ? false : undefined;
}
