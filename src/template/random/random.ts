import { recorded } from '../../effects/evaluation.js';
import { crypto } from '../on-demand.js';
import { UserError } from '../../errors/user-error.js';
import { wrongType } from '../../values/arguments.js';
import { Bytes } from '../../values/bytes.js';
import { asInteger } from '../../values/numbers.js';
import type { Value } from '../../values/value.js';
import { MersenneTwister } from './mersenne-twister.js';

const WORDS_AT_ONCE = 32;

/** Python's `random.Random`: a seed gives the choices that it gives there. Without one they are fit for secrets. */
export class Random {
  private readonly twister: MersenneTwister | undefined;
  private words: number[] = [];

  constructor(seed?: Value) {
    this.twister = seed === undefined ? undefined : new MersenneTwister(wordsOf(seedNumber(seed)));
  }

  below(bound: bigint): bigint {
    if (bound <= 0n) throw new UserError('Cannot choose from an empty sequence');
    const size = bound.toString(2).length;
    for (;;) {
      const drawn = this.bits(size);
      if (drawn < bound) return drawn;
    }
  }

  choice<Item>(items: readonly Item[]): Item {
    const [item] = items.slice(Number(this.below(BigInt(items.length))));
    if (item === undefined) throw new RangeError('a list has a hole');
    return item;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = Number(this.below(BigInt(last + 1)));
      const [a, b] = [result[last], result[other]];
      if (a !== undefined && b !== undefined) [result[last], result[other]] = [b, a];
    }
    return result;
  }

  text(alphabet: string, length: number): string {
    const characters = [...alphabet];
    return Array.from({ length }, () => this.choice(characters)).join('');
  }

  private bits(count: number): bigint {
    let result = 0n;
    for (let done = 0; done < count; done += 32) {
      const word = this.twister?.next() ?? this.unforeseeableWord();
      result |= BigInt(word >>> Math.max(0, done + 32 - count)) << BigInt(done);
    }
    return result;
  }

  private unforeseeableWord(): number {
    const draw = (): Uint32Array => crypto().getRandomValues(new Uint32Array(WORDS_AT_ONCE));
    if (this.words.length === 0) this.words = [...recorded(draw, 'random')];
    return this.words.pop() ?? 0;
  }
}

function seedNumber(seed: Value): bigint {
  if (typeof seed === 'string' || seed instanceof Bytes) {
    const bytes = seed instanceof Bytes ? seed.data : Buffer.from(seed);
    return BigInt(`0x${bytes.toString('hex')}${crypto().createHash('sha512').update(bytes).digest('hex')}`);
  }
  if (typeof seed === 'number' && Number.isFinite(seed)) return BigInt.asUintN(64, numberHash(seed));
  const integer = asInteger(seed);
  if (integer === undefined) throw wrongType(seed, 'a seed', 'a string or a number');
  return integer < 0n ? -integer : integer;
}

/** Python's `hash` of an int or a finite float: its value modulo the prime 2^61 - 1. */
export function numberHash(number: bigint | number): bigint {
  let halvings = 0;
  let whole = number < 0 ? -number : number;
  for (; typeof whole === 'number' && !Number.isInteger(whole); halvings++) whole *= 2;
  const size = (BigInt(whole) << BigInt((61 - (halvings % 61)) % 61)) % (2n ** 61n - 1n);
  if (number >= 0) return size;
  return size === 1n ? -2n : -size;
}

function wordsOf(number: bigint): number[] {
  const digits = number.toString(16);
  const words = digits.padStart(Math.ceil(digits.length / 8) * 8, '0').match(/.{8}/g) ?? [];
  return words.map((word) => parseInt(word, 16)).reverse();
}
