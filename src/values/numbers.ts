import { UserError } from '../errors/user-error.js';
import type { Value } from './value.js';

/** The int or float that `value` counts as in arithmetic, where a bool is 0 or 1. */
export function asNumber(value: Value): bigint | number | undefined {
  return typeof value === 'number' ? value : asInteger(value);
}

export function asInteger(value: Value): bigint | undefined {
  if (typeof value === 'boolean') return value ? 1n : 0n;
  return typeof value === 'bigint' ? value : undefined;
}

export function toFloat(value: bigint | number): number {
  const float = Number(value);
  if (typeof value === 'bigint' && !Number.isFinite(float)) throw new UserError('int too large to convert to float');
  return float;
}

/** Python's `int` of a float. */
export function truncate(value: bigint | number): bigint {
  if (typeof value === 'bigint') return value;
  if (!Number.isFinite(value)) throw new UserError(`cannot convert float ${value} to integer`);
  return BigInt(Math.trunc(value));
}

/** `|value| × 10^places` as an integer, rounded half to even from the float's exact value, as Python rounds. */
export function scaledDigits(value: number, places: number): bigint {
  let whole = Math.abs(value);
  let denominator = 1n;
  for (; !Number.isInteger(whole) && Number.isFinite(whole); whole *= 2) denominator *= 2n;
  let numerator = truncate(whole);
  if (places >= 0) numerator *= 10n ** BigInt(places);
  else denominator *= 10n ** BigInt(-places);
  const quotient = numerator / denominator;
  const excess = 2n * (numerator % denominator) - denominator;
  return excess > 0n || (excess === 0n && quotient % 2n === 1n) ? quotient + 1n : quotient;
}
