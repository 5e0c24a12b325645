import { UserError } from '../errors/user-error.js';
import { lengthOf } from './iterate.js';
import { asNumber, scaledDigits, toFloat } from './numbers.js';
import { repr, toText, typeName } from './print.js';
import { checkTextLength } from './size.js';
import { PyObject, type Value } from './value.js';

/** Python's format specification, which `%` and `str.format` both come down to. */
export interface FormatSpec {
  readonly fill: string;
  readonly align: string;
  readonly sign: string;
  readonly alternate: boolean;
  readonly width: number;
  readonly grouping: string;
  readonly precision: number | undefined;
  readonly type: string;
}

const SPEC = /^(?:(.)?([<>=^]))?([-+ ])?(#)?(0)?(\d+)?([,_])?(?:\.(\d+))?([a-zA-Z%])?$/su;
const RADIXES: Readonly<Record<string, number>> = { '': 10, d: 10, n: 10, b: 2, o: 8, x: 16, X: 16 };
// No float has a digit other than 0 beyond this many places.
const MOST_PLACES = 1100;

/** Python's `format(value, specText)`. */
export function formatValue(value: Value, specText: string): string {
  if (specText === '') return toText(value);
  if (value instanceof PyObject && value.format) return value.format(specText);
  const number = asNumber(value);
  if (number !== undefined) return formatNumber(number, parseSpec(specText, true));
  const text = toText(value);
  const spec = parseSpec(specText, false);
  const numeric = spec.sign !== '' || spec.alternate || spec.grouping !== '' || spec.align === '=';
  if (typeof value !== 'string' || numeric || !['', 's'].includes(spec.type)) {
    throw new UserError(`the format '${specText}' does not suit a value of type '${typeName(value)}'`);
  }
  return formatText(text, spec);
}

function parseSpec(text: string, numeric: boolean): FormatSpec {
  const match = SPEC.exec(text);
  if (!match) throw new UserError(`invalid format specifier '${text}'`);
  const [, fill, align, sign = '', alternate, zero, width = '0', grouping = '', precision, type = ''] = match;
  const numberAlign = zero ? '=' : '>';
  return {
    fill: fill ?? zero ?? ' ',
    align: align ?? (numeric ? numberAlign : '<'),
    sign,
    alternate: alternate !== undefined,
    width: Number(width),
    grouping,
    precision: precision === undefined ? undefined : Number(precision),
    type,
  };
}

export function formatText(text: string, spec: FormatSpec): string {
  return pad('', spec.precision === undefined ? text : Array.from(text).slice(0, spec.precision).join(''), spec);
}

export function formatNumber(number: bigint | number, spec: FormatSpec): string {
  if (typeof number === 'bigint' && !/[efg%]/i.test(spec.type)) {
    if (spec.precision !== undefined) throw new UserError('precision is not allowed in the format of an integer');
    return spec.type === 'c' ? pad('', characterOf(number), spec) : formatInteger(number, spec, 0);
  }
  if (!/^[efgEFGn%]?$/.test(spec.type)) throw new UserError(`unknown format code '${spec.type}' for a float`);
  const float = toFloat(number);
  const digits = floatDigits(Math.abs(float), spec);
  const sign = signOf(float < 0 || Object.is(float, -0), spec);
  const [, whole = '', rest = ''] = /^(\d*)(.*)$/.exec(/[EFG]/.test(spec.type) ? digits.toUpperCase() : digits) ?? [];
  return pad(sign, group(whole, 3, spec, sign.length + rest.length) + rest, spec);
}

export function formatInteger(integer: bigint, spec: FormatSpec, leastDigits: number): string {
  const radix = RADIXES[spec.type];
  if (radix === undefined || (radix !== 10 && spec.grouping === ',')) {
    throw new UserError(`unknown format code '${spec.grouping}${spec.type}' for an integer`);
  }
  checkTextLength(leastDigits);
  const digits = (integer < 0n ? -integer : integer).toString(radix).padStart(leastDigits, '0');
  const prefix = signOf(integer < 0n, spec) + (spec.alternate && radix !== 10 ? `0${spec.type}` : '');
  const cased = spec.type === 'X' ? digits.toUpperCase() : digits;
  return pad(prefix, group(cased, radix === 10 ? 3 : 4, spec, prefix.length), spec);
}

export function characterOf(code: bigint): string {
  if (code < 0n || code > 0x10ffffn) throw new UserError(`no character has the code ${code}`);
  return String.fromCodePoint(Number(code));
}

function floatDigits(size: number, { type, precision, alternate }: FormatSpec): string {
  if ((precision ?? 0) > MOST_PLACES) throw new UserError(`a format asks for more than ${MOST_PLACES} decimal places`);
  if (!Number.isFinite(size)) return repr(size) + (type === '%' ? '%' : '');
  if (type === '%') return `${fixed(size * 100, precision ?? 6, alternate)}%`;
  if (type === 'f' || type === 'F') return fixed(size, precision ?? 6, alternate);
  if (type === 'e' || type === 'E') return scientific(size, precision ?? 6, alternate);
  if (type === '' && precision === undefined) return repr(size);
  const significant = Math.max(1, precision ?? 6);
  const exponent = exponentOf(size, significant - 1);
  const plain = exponent >= -4 && exponent < (type === '' ? significant - 1 : significant);
  const text = plain
    ? fixed(size, significant - 1 - exponent, alternate)
    : scientific(size, significant - 1, alternate);
  const trimmed = alternate ? text : text.replace(/(\.\d*[1-9])0*(?=e|$)|\.0*(?=e|$)/, '$1');
  return type === '' && /^\d+$/.test(trimmed) ? `${trimmed}.0` : trimmed;
}

function fixed(size: number, places: number, keepPoint: boolean): string {
  return withPoint(scaledDigits(size, places), places, keepPoint);
}

function scientific(size: number, places: number, keepPoint: boolean): string {
  const exponent = exponentOf(size, places);
  const mantissa = withPoint(scaledDigits(size, places - exponent), places, keepPoint);
  return `${mantissa}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}

/** The power of ten of `size` once it is rounded to one digit and `places` more. */
function exponentOf(size: number, places: number): number {
  const exponent = Number(size.toExponential(20).split('e')[1]);
  return String(scaledDigits(size, places - exponent)).length > places + 1 ? exponent + 1 : exponent;
}

function withPoint(scaled: bigint, places: number, keepPoint: boolean): string {
  const digits = String(scaled).padStart(places + 1, '0');
  if (places === 0) return keepPoint ? `${digits}.` : digits;
  return `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

function signOf(negative: boolean, { sign }: FormatSpec): string {
  if (negative) return '-';
  return sign === '-' ? '' : sign;
}

/** Zeros that pad a number are grouped like its digits. `taken` is the width of all that stands around them. */
function group(digits: string, size: number, spec: FormatSpec, taken: number): string {
  if (spec.grouping === '' || digits === '') return digits;
  checkTextLength(spec.width);
  const room = spec.fill === '0' && spec.align === '=' ? spec.width - taken : 0;
  const padded = digits.padStart(room - Math.floor((room - 1) / (size + 1)), '0');
  const groups: string[] = [];
  for (let end = padded.length; end > 0; end -= size) groups.push(padded.slice(Math.max(0, end - size), end));
  return groups.toReversed().join(spec.grouping);
}

function pad(prefix: string, body: string, { fill, align, width }: FormatSpec): string {
  checkTextLength(width);
  const room = Math.max(0, width - prefix.length - lengthOf(body));
  if (align === '<') return prefix + body + fill.repeat(room);
  if (align === '=') return prefix + fill.repeat(room) + body;
  const before = align === '^' ? Math.floor(room / 2) : room;
  return fill.repeat(before) + prefix + body + fill.repeat(room - before);
}
