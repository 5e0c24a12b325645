import { UserError } from '../errors/user-error.js';
import { Bytes } from '../values/bytes.js';
import { PyDate, PyDateTime } from '../values/dates.js';
import type { PyObject, Scalar } from '../values/value.js';

export type ScalarKind = 'null' | 'bool' | 'int' | 'float' | 'timestamp' | 'binary' | 'str';

// YAML 1.1 as PyYAML reads it: `y` and `n` are text, and a float needs a dot, and a sign in its exponent.
const NULL = /^(?:~|null|Null|NULL|)$/;
const BOOL = /^(?:yes|Yes|YES|no|No|NO|true|True|TRUE|false|False|FALSE|on|On|ON|off|Off|OFF)$/;
const INT = /^[-+]?(?:0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(?::[0-5]?\d)*)$/;
const FLOAT = /^(?:(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?|[-+]?\d[\d_]*(?::[0-5]?\d)+\.[\d_]*)$/;
const NOT_FINITE = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;
const DATE = /^\d{4}-\d\d-\d\d$/;
const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?(?:[ \t]*(Z|([-+])(\d\d?)(?::(\d\d))?))?)?$/;

/** Python refuses to read a longer one. */
const MOST_DIGITS = 4300;

/** The type of a value that has neither quotes nor a tag. */
export function kindOfPlain(text: string): ScalarKind {
  if (NULL.test(text)) return 'null';
  if (BOOL.test(text)) return 'bool';
  if (!/^[-+.\d]/.test(text) || text.length > MOST_DIGITS) return 'str';
  if (INT.test(text)) return 'int';
  if (FLOAT.test(text) || NOT_FINITE.test(text)) return 'float';
  return DATE.test(text) || (text.includes(':') && TIMESTAMP.test(text)) ? 'timestamp' : 'str';
}

/** The type of an unquoted value in a file that is valid JSON. */
export function kindOfJson(text: string): ScalarKind {
  if (text === 'null') return 'null';
  if (text === 'true' || text === 'false') return 'bool';
  return /^-?\d+$/.test(text) ? 'int' : 'float';
}

export const SCALAR_READERS: Readonly<Record<ScalarKind, (text: string) => Scalar | PyObject>> = {
  null: () => null,
  bool: readBool,
  int: (text) => readInt(text.replaceAll('_', '')),
  float: (text) => readFloat(text.replaceAll('_', '').toLowerCase()),
  timestamp: readTimestamp,
  binary: (text) => new Bytes(Buffer.from(text, 'base64')),
  str: (text) => text,
};

export function isScalarKind(name: string): name is ScalarKind {
  return Object.hasOwn(SCALAR_READERS, name);
}

function readBool(text: string): boolean {
  if (!/^(yes|true|on|no|false|off)$/i.test(text)) throw new UserError('this is not a boolean');
  return /^(yes|true|on)$/i.test(text);
}

function readInt(text: string): bigint {
  const [, sign, digits] = /^([-+]?)(0b[01]+|0x[\da-fA-F]+|0[0-7]*|[1-9]\d*(?::\d+)*)$/.exec(text) ?? [];
  if (digits === undefined || digits.length > MOST_DIGITS) throw new UserError('this is not a whole number');
  const size = /^0\d/.test(digits)
    ? BigInt(`0o${digits}`)
    : digits.split(':').reduce((sum, part) => sum * 60n + BigInt(part), 0n);
  return sign === '-' ? -size : size;
}

function readFloat(text: string): number {
  const unsigned = text.replace(/^[-+]/, '');
  if (/^\.?nan$/.test(unsigned)) return NaN;
  const size = /^\.?inf(inity)?$/.test(unsigned)
    ? Infinity
    : unsigned.split(':').reduce((sum, part) => sum * 60 + (/^[\d.][\d.e+-]*$/.test(part) ? Number(part) : NaN), 0);
  if (Number.isNaN(size)) throw new UserError('this is not a number');
  return text.startsWith('-') ? -size : size;
}

function readTimestamp(text: string): PyObject {
  const match = TIMESTAMP.exec(text);
  if (!match) throw new UserError('this is not a date');
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] = match.slice(1, 7).map(Number);
  if (match[4] === undefined) return new PyDate(year, month, day);
  const [fraction = '', zone, sign, zoneHours = '0', zoneMinutes = '0'] = match.slice(7);
  const microsecond = Number(fraction.slice(0, 6).padEnd(6, '0'));
  const offset = (sign === '-' ? -60 : 60) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return new PyDateTime({
    year,
    month,
    day,
    hour,
    minute,
    second,
    microsecond,
    offsetSeconds: zone ? offset : undefined,
  });
}
