const SIZE = 624;
const SHIFT = 397;

/** MT19937 by Matsumoto and Nishimura, seeded from an array of words. Not for secrets. */
export class MersenneTwister {
  private readonly state = new Uint32Array(SIZE);
  private index = SIZE;

  constructor(key: readonly number[]) {
    this.state[0] = 19650218;
    for (let at = 1; at < SIZE; at++) this.state[at] = this.scrambledBefore(at, 1812433253) + at;
    let at = 1;
    const mix = (multiplier: number, addend: number): void => {
      this.state[at] = (this.word(at) ^ this.scrambledBefore(at, multiplier)) + addend;
      if (++at < SIZE) return;
      this.state[0] = this.word(SIZE - 1);
      at = 1;
    };
    for (let round = 0; round < Math.max(SIZE, key.length); round++) {
      mix(1664525, (key[round % key.length] ?? 0) + (round % key.length));
    }
    for (let round = 1; round < SIZE; round++) mix(1566083941, -at);
    this.state[0] = 0x80000000;
  }

  /** The next 32 bits. */
  next(): number {
    if (this.index === SIZE) this.twist();
    let word = this.word(this.index++);
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return (word ^ (word >>> 18)) >>> 0;
  }

  private twist(): void {
    for (let at = 0; at < SIZE; at++) {
      const joined = (this.word(at) & 0x80000000) | (this.word(at + 1) & 0x7fffffff);
      this.state[at] = this.word(at + SHIFT) ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    }
    this.index = 0;
  }

  private scrambledBefore(at: number, multiplier: number): number {
    const word = this.word(at - 1);
    return Math.imul(word ^ (word >>> 30), multiplier);
  }

  private word(at: number): number {
    return this.state[at % SIZE] ?? 0;
  }
}
