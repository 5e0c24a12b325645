import { UserError } from '../../errors/user-error.js';
import { requireFloat, requireInteger, wrongType, type Arguments } from '../../values/arguments.js';
import { operate } from '../../values/arithmetic.js';
import { parseFloatText, parseInteger } from '../../values/number-text.js';
import { asInteger, asNumber, scaledDigits, toFloat, truncate } from '../../values/numbers.js';
import { typeName } from '../../values/print.js';
import type { Value } from '../../values/value.js';
import type { FilterTable } from './table.js';

/** A float has no digit further from the point than this. */
const MOST_PLACES = 330;

export const numberFilters: FilterTable = {
  int,
  float: (input, args) => {
    const fallback = args.value('default', 0);
    return floatOf(input) ?? fallback;
  },
  abs: (input) => {
    const number = requireNumber(input);
    if (typeof number === 'number') return Math.abs(number);
    return number < 0n ? -number : number;
  },
  round,
  pow: (input, args) => power(operandOf('pow', input), operandOf('pow', args.value('y'))),
  root: (input, args) => {
    const given = args.value('base', 2n);
    const [number, base] = [operandOf('root', input), floatOf(given) ?? operandOf('root', given)];
    if (base === 0) throw new UserError("'base' cannot be 0");
    return base === 2 ? inDomain(Math.sqrt(number)) : power(number, 1 / base);
  },
  log: (input, args) => {
    const [number, base] = [operandOf('log', input), operandOf('log', args.value('base', Math.E))];
    if (number <= 0 || base <= 0) throw new UserError('expected a positive input');
    return inDomain(base === 10 ? Math.log10(number) : Math.log(number) / Math.log(base));
  },
};

/** Python's `float`, or `undefined` where that fails. */
export function floatOf(value: Value): number | undefined {
  const number = typeof value === 'string' ? parseFloatText(value) : asNumber(value);
  return number === undefined ? undefined : toFloat(number);
}

/** Python's `round(number, places)`: half to even, judged by the exact value. */
export function roundFloat(number: number, places: number): number {
  if (!Number.isFinite(number) || places > MOST_PLACES) return number;
  const shown = Math.max(places, -MOST_PLACES);
  return Math.sign(number) * Number(`${scaledDigits(number, shown)}e${-shown}`);
}

function int(input: Value, args: Arguments): Value {
  const [fallback, base] = [args.value('default', 0n), asInteger(args.value('base', 10n))];
  // With a base that is no integer, text is still read as a float.
  const read = (text: string): bigint | number | undefined =>
    (base === undefined ? undefined : parseInteger(text, Number(base))) ?? parseFloatText(text);
  const number = typeof input === 'string' ? read(input) : asNumber(input);
  if (number === undefined || Number.isNaN(number)) return fallback;
  return typeof input === 'string' && (number === Infinity || number === -Infinity) ? fallback : truncate(number);
}

function round(input: Value, args: Arguments): Value {
  const precision = args.value('precision', 0n);
  const method = args.choice('method', ['common', 'ceil', 'floor'], 'common');
  const number = requireNumber(input);
  if (precision === null && method === 'common')
    return typeof number === 'number' ? truncate(roundFloat(number, 0)) : number;
  const places = Number(requireInteger(precision, "'precision'"));
  if (method === 'common')
    return typeof number === 'number' ? roundFloat(number, places) : roundInteger(number, places);
  const scale = operate('**', 10n, BigInt(places));
  const scaled = operate('*', number, scale);
  return operate('/', typeof scaled === 'number' ? truncate(Math[method](scaled)) : scaled, scale);
}

function roundInteger(integer: bigint, places: number): bigint {
  if (places >= 0) return integer;
  if (-places > String(integer).length) return 0n;
  const unit = 10n ** BigInt(-places);
  const size = integer < 0n ? -integer : integer;
  const excess = 2n * (size % unit) - unit;
  const units = size / unit + (excess > 0n || (excess === 0n && (size / unit) % 2n === 1n) ? 1n : 0n);
  return (integer < 0n ? -units : units) * unit;
}

function operandOf(filter: string, value: Value): number {
  const number = asNumber(value);
  if (number !== undefined) return toFloat(number);
  throw new UserError(`${filter}() can only be used on numbers: must be real number, not ${typeName(value)}`);
}

function power(base: number, exponent: number): number {
  return inDomain(requireFloat(operate('**', base, exponent)));
}

function inDomain(result: number): number {
  if (!Number.isFinite(result)) throw new UserError('the result is not a real number');
  return result;
}

function requireNumber(value: Value): bigint | number {
  const number = asNumber(value);
  if (number === undefined) throw wrongType(value, 'the input', 'a number');
  return number;
}
