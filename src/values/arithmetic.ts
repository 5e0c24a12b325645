import { LIMITS } from '../errors/limits.js';
import { UserError } from '../errors/user-error.js';
import { percentFormat } from './format.js';
import { asInteger, asNumber, toFloat } from './numbers.js';
import { typeName } from './print.js';
import { checkItemCount, checkTextLength } from './size.js';
import { Undefined } from './undefined.js';
import { PyObject, Tuple, tuple, type Operator, type Value } from './value.js';

/** Python's `left op right`. */
export function operate(operator: Operator, left: Value, right: Value): Value {
  const a = asNumber(left);
  const b = asNumber(right);
  if (a !== undefined && b !== undefined) return onNumbers(operator, a, b);
  const result = onSequences(operator, left, right) ?? onObjects(operator, left, right);
  if (result !== undefined) return result;
  if (operator === '+' && (typeof left === 'string' || Array.isArray(left)))
    throw new UserError(`can only concatenate ${typeName(left)} (not "${typeName(right)}") to ${typeName(left)}`);
  throw new UserError(`unsupported operand type(s) for ${operator}: '${typeName(left)}' and '${typeName(right)}'`);
}

/** Python's `-value` and `+value`. */
export function applySign(sign: '-' | '+', value: Value): Value {
  if (value instanceof Undefined) value.fail();
  const number = asNumber(value);
  if (number !== undefined) return sign === '-' ? -number : number;
  const scaled = value instanceof PyObject ? value.operate?.('*', sign === '-' ? -1n : 1n, false) : undefined;
  if (scaled === undefined) throw new UserError(`bad operand type for unary ${sign}: '${typeName(value)}'`);
  return scaled;
}

function onNumbers(operator: Operator, a: bigint | number, b: bigint | number): bigint | number {
  if (Number(b) === 0 && (operator === '/' || operator === '//' || operator === '%')) {
    throw new UserError('division by zero');
  }
  if (typeof a === 'bigint' && typeof b === 'bigint') return INTEGER_OPERATIONS[operator](a, b);
  return FLOAT_OPERATIONS[operator](toFloat(a), toFloat(b));
}

const INTEGER_OPERATIONS: Readonly<Record<Operator, (a: bigint, b: bigint) => bigint | number>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => {
    if (!Number.isFinite(Number(a) * Number(b))) checkDigits(digitsIn(a) + digitsIn(b));
    return a * b;
  },
  '/': integerQuotient,
  '//': (a, b) => (a - integerModulo(a, b)) / b,
  '%': integerModulo,
  '**': (a, b) => {
    if (b < 0n) return floatPower(toFloat(a), toFloat(b));
    if (a > 1n || a < -1n) checkDigits(digitsIn(a) * Number(b));
    return a ** b;
  },
};

const FLOAT_OPERATIONS: Readonly<Record<Operator, (a: number, b: number) => number>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  // Not `floor(a / b)`, whose rounding makes `1 // 0.1` ten where Python says nine.
  '//': (a, b) => Math.round((a - floatModulo(a, b)) / b) || zeroWithSignOf(a / b),
  '%': floatModulo,
  '**': floatPower,
};

function zeroWithSignOf(float: number): number {
  if (!Number.isFinite(float)) return NaN;
  return float < 0 || Object.is(float, -0) ? -0 : 0;
}

/** Rounded once, from the exact quotient. Making floats of large integers first would round twice. */
function integerQuotient(a: bigint, b: bigint): number {
  if (Number.isSafeInteger(Number(a)) && Number.isSafeInteger(Number(b))) return Number(a) / Number(b);
  const shift = 66 + b.toString(2).length - a.toString(2).length;
  const [top, bottom] = shift >= 0 ? [a << BigInt(shift), b] : [a, b << BigInt(-shift)];
  const digits = top / bottom;
  // An odd last bit stands for any remainder, which decides a tie.
  const marked = top % bottom === 0n || digits % 2n !== 0n ? digits : digits + (digits < 0n ? -1n : 1n);
  const quotient = (Number(marked) / 2 ** 66) * 2 ** (66 - shift);
  if (!Number.isFinite(quotient)) throw new UserError('the result of / is too large for a float');
  return quotient;
}

function integerModulo(a: bigint, b: bigint): bigint {
  return ((a % b) + b) % b;
}

function floatModulo(a: number, b: number): number {
  const rest = a % b;
  if (rest === 0) return b < 0 ? -0 : 0;
  return rest < 0 === b < 0 ? rest : rest + b;
}

function floatPower(a: number, b: number): number {
  if (a === 0 && b < 0) throw new UserError('zero cannot be raised to a negative power');
  if (a < 0 && !Number.isInteger(b)) throw new UserError('a negative number cannot be raised to a fractional power');
  const power = a ** b;
  if (!Number.isFinite(power) && Number.isFinite(a) && Number.isFinite(b)) {
    throw new UserError('the result of ** is too large for a float');
  }
  return power;
}

function digitsIn(value: bigint): number {
  const size = Math.abs(Number(value));
  return Number.isFinite(size) ? Math.log10(size) : value.toString(16).length * Math.log10(16);
}

function checkDigits(digits: number): void {
  if (digits > LIMITS.integerDigits) throw new UserError(`an integer has more than ${LIMITS.integerDigits} digits`);
}

function onSequences(operator: Operator, left: Value, right: Value): Value | undefined {
  if (operator === '%') return typeof left === 'string' ? percentFormat(left, right) : undefined;
  if (operator === '*') return repeat(left, asInteger(right)) ?? repeat(right, asInteger(left));
  if (operator !== '+') return undefined;
  if (typeof left === 'string' && typeof right === 'string') {
    checkTextLength(left.length + right.length);
    return left + right;
  }
  if (!Array.isArray(left) || !Array.isArray(right) || left instanceof Tuple !== right instanceof Tuple) {
    return undefined;
  }
  checkItemCount(left.length + right.length);
  return left instanceof Tuple ? tuple([...left, ...right]) : [...left, ...right];
}

function repeat(sequence: Value, count: bigint | undefined): Value | undefined {
  if (count === undefined || (typeof sequence !== 'string' && !Array.isArray(sequence))) return undefined;
  const times = sequence.length === 0 ? 0 : Math.max(0, Number(count));
  if (typeof sequence === 'string') {
    checkTextLength(sequence.length * times);
    return sequence.repeat(times);
  }
  checkItemCount(sequence.length * times);
  const items = Array.from({ length: sequence.length * times }, (_, at) => sequence[at % sequence.length] ?? null);
  return sequence instanceof Tuple ? tuple(items) : items;
}

function onObjects(operator: Operator, left: Value, right: Value): Value | undefined {
  const result = left instanceof PyObject ? left.operate?.(operator, right, false) : undefined;
  return result ?? (right instanceof PyObject ? right.operate?.(operator, left, true) : undefined);
}
