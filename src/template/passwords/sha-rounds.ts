// SHA-crypt hashes 656,000 short messages, each made from the digest before it. A call into OpenSSL costs twice what
// such a hash does, so SHA-2 (FIPS 180-4) is assembled here as one WebAssembly function.

declare const WebAssembly: {
  Module: new (code: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: { hash: Hasher['hash'] } };
  Memory: new (limits: { initial: number }) => { buffer: ArrayBuffer };
};

export interface Hasher {
  readonly memory: Buffer;
  /** Hashes the padded message between `start` and `end`, and writes the digest at `target`. */
  readonly hash: (start: number, end: number, target: number) => void;
}

export type WordBits = 32 | 64;
type Code = readonly (number | Code)[];

/** The rotations of Σ0 and Σ1, and those of σ0 and σ1, whose last is a shift. */
const VARIANTS = {
  32: { rounds: 64, sum0: [2, 13, 22], sum1: [6, 11, 25], sigma0: [7, 18, 3], sigma1: [17, 19, 10] },
  64: { rounds: 80, sum0: [28, 34, 39], sum1: [14, 18, 41], sigma0: [1, 8, 7], sigma1: [19, 61, 6] },
} as const;

const OPCODES = {
  32: {
    type: 0x7f,
    load: 0x28,
    store: 0x36,
    constant: 0x41,
    add: 0x6a,
    and: 0x71,
    xor: 0x73,
    shl: 0x74,
    shr: 0x76,
    rotr: 0x78,
  },
  64: {
    type: 0x7e,
    load: 0x29,
    store: 0x37,
    constant: 0x42,
    add: 0x7c,
    and: 0x83,
    xor: 0x85,
    shl: 0x86,
    shr: 0x88,
    rotr: 0x8a,
  },
} as const;
const [LOOP, BRANCH_IF, END, GET, SET, BELOW_32, NO_RESULT] = [0x03, 0x0d, 0x0b, 0x20, 0x21, 0x49, 0x40];

/** The function's locals: three parameters, then words. */
const [START, LIMIT, TARGET, SCRATCH, STATE, WORKING, SCHEDULE, LOCALS] = [0, 1, 2, 3, 4, 12, 20, 36];
const PAGE_BYTES = 65_536;

const modules = new Map<WordBits, object>();

/** SHA-256 for words of 32 bits and SHA-512 for those of 64, over so many bytes of memory. */
export function createHasher(bits: WordBits, bytes: number): Hasher {
  const module = modules.get(bits) ?? new WebAssembly.Module(assemble(hashFunction(bits), bits));
  modules.set(bits, module);
  const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });
  return {
    memory: Buffer.from(memory.buffer),
    hash: new WebAssembly.Instance(module, { m: { m: memory } }).exports.hash,
  };
}

function hashFunction(bits: WordBits): Code {
  const [{ rounds, sum0, sum1, sigma0, sigma1 }, op, size] = [VARIANTS[bits], OPCODES[bits], bits / 8];
  const word = (value: number | bigint): Code => [op.constant, signed(BigInt.asIntN(bits, BigInt(value)))];
  const joined =
    (opcode: number) =>
    (first: Code, ...others: Code[]): Code => [first, others.map((other) => [other, opcode])];
  const [add, and, xor, shl, shr, rotr] = [
    joined(op.add),
    joined(op.and),
    joined(op.xor),
    joined(op.shl),
    joined(op.shr),
    joined(op.rotr),
  ];
  const mix = (value: Code, [a, b, c]: readonly [number, number, number], last = rotr): Code =>
    xor(rotr(value, word(a)), rotr(value, word(b)), last(value, word(c)));
  // Memory is little-endian. Swapping the halves of ever smaller groups reverses a word's bytes.
  const reversed = (value: Code): Code => [
    set(SCRATCH, rotr(value, word(bits / 2))),
    (bits === 64 ? [16, 8] : [8]).map((half) => {
      const mask = word((2n ** BigInt(bits) - 1n) / (2n ** BigInt(half) + 1n));
      return set(SCRATCH, xor(shl(and(get(SCRATCH), mask), word(half)), and(shr(get(SCRATCH), word(half)), mask)));
    }),
    get(SCRATCH),
  ];
  const primes = firstPrimes(rounds);
  const round = (prime: bigint, index: number): Code => {
    const scheduled = (back: number): number => SCHEDULE + ((index - back) & 15);
    // The eight working variables stay where they are, and change their names.
    const named = (name: string): number => WORKING + (('abcdefgh'.indexOf(name) - index) & 7);
    const [a, b, c, d, e, f, g, h] = [
      get(named('a')),
      get(named('b')),
      get(named('c')),
      get(named('d')),
      get(named('e')),
      get(named('f')),
      get(named('g')),
      get(named('h')),
    ];
    const next =
      index < 16
        ? reversed([get(START), op.load, 0, index * size])
        : add(
            get(scheduled(16)),
            mix(get(scheduled(15)), sigma0, shr),
            get(scheduled(7)),
            mix(get(scheduled(2)), sigma1, shr),
          );
    return [
      set(scheduled(0), next),
      set(SCRATCH, add(h, word(fraction(prime, 3n, bits)), get(scheduled(0)), xor(g, and(e, xor(f, g))), mix(e, sum1))),
      set(named('d'), add(d, get(SCRATCH))),
      set(named('h'), add(get(SCRATCH), xor(b, and(xor(a, b), xor(b, c))), mix(a, sum0))),
    ];
  };
  const eight = primes.slice(0, 8);
  return [
    eight.map((prime, index) => set(STATE + index, word(fraction(prime, 2n, bits)))),
    [LOOP, NO_RESULT],
    eight.map((_, index) => set(WORKING + index, get(STATE + index))),
    primes.map(round),
    eight.map((_, index) => set(STATE + index, add(get(STATE + index), get(WORKING + index)))),
    set(START, [get(START), OPCODES[32].constant, signed(BigInt(16 * size)), OPCODES[32].add]),
    [get(START), get(LIMIT), BELOW_32, BRANCH_IF, 0, END],
    eight.map((_, index) => [get(TARGET), reversed(get(STATE + index)), op.store, 0, index * size]),
  ];
}

function get(local: number): Code {
  return [GET, local];
}

function set(local: number, value: Code): Code {
  return [value, SET, local];
}

function firstPrimes(count: number): bigint[] {
  const primes: bigint[] = [];
  for (let next = 2n; primes.length < count; next++)
    if (primes.every((prime) => next % prime !== 0n)) primes.push(next);
  return primes;
}

/** SHA-2's constants are the first bits after the point of the roots of primes. */
function fraction(prime: bigint, degree: bigint, bits: number): bigint {
  const scaled = prime << (degree * BigInt(bits));
  let root = 0n;
  for (let bit = 1n << BigInt(bits + 4); bit > 0n; bit >>= 1n) if ((root | bit) ** degree <= scaled) root |= bit;
  return BigInt.asUintN(bits, root);
}

/** A module that imports the memory `m.m`, and exports the function `hash` of three integers. */
function assemble(body: Code, bits: WordBits): Uint8Array {
  const name = (text: string): Code => sized([...Buffer.from(text)]);
  const { type: integer } = OPCODES[32];
  const sections = {
    magic: [0, ...Buffer.from('asm'), 1, 0, 0, 0],
    types: [1, sized([1, 0x60, 3, integer, integer, integer, 0])],
    imports: [2, sized([1, name('m'), name('m'), 2, 0, 0])],
    functions: [3, sized([1, 0])],
    exports: [7, sized([1, name('hash'), 0, 0])],
    code: [10, sized([1, sized([1, LOCALS - SCRATCH, OPCODES[bits].type, body, END])])],
  };
  return Uint8Array.from(bytesOf(Object.values(sections)));
}

function sized(content: Code): Code {
  const bytes = bytesOf(content);
  return [signed(BigInt(bytes.length)), bytes];
}

function bytesOf(code: Code, bytes: number[] = []): number[] {
  for (const part of code) {
    if (typeof part === 'number') bytes.push(part);
    else bytesOf(part, bytes);
  }
  return bytes;
}

/** LEB128. */
function signed(value: bigint): Code {
  const low = Number(value & 127n);
  return value >= -64n && value < 64n ? [low] : [low | 128, signed(value >> 7n)];
}
