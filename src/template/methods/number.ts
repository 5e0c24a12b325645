import { UserError } from '../../errors/user-error.js';
import { tuple, type Value } from '../../values/value.js';
import { bound, methodTable } from './table.js';

const INTEGER_METHODS = methodTable<bigint>({
  bit_length: (integer) => BigInt(binaryDigits(integer).replace(/^0/, '').length),
  bit_count: (integer) => BigInt(binaryDigits(integer).replaceAll('0', '').length),
  conjugate: (integer) => integer,
  is_integer: () => true,
  as_integer_ratio: (integer) => tuple([integer, 1n]),
});

const FLOAT_METHODS = methodTable<number>({
  conjugate: (float) => float,
  is_integer: (float) => Number.isInteger(float),
  as_integer_ratio(float) {
    if (!Number.isFinite(float)) throw new UserError('only a finite float is a ratio of integers');
    let [numerator, denominator] = [float, 1n];
    for (; !Number.isInteger(numerator); numerator *= 2) denominator *= 2n;
    return tuple([BigInt(numerator), denominator]);
  },
});

export function numberAttribute(number: boolean | bigint | number, name: string): Value | undefined {
  if (typeof number === 'number') {
    if (name === 'real' || name === 'imag') return name === 'real' ? number : 0;
    return bound(FLOAT_METHODS, number, name);
  }
  if (name === 'real' || name === 'numerator') return BigInt(number);
  if (name === 'imag' || name === 'denominator') return name === 'imag' ? 0n : 1n;
  return bound(INTEGER_METHODS, BigInt(number), name);
}

function binaryDigits(integer: bigint): string {
  return integer.toString(2).replace('-', '');
}
