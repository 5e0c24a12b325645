import { createHash } from 'node:crypto';
import { encodeDigest } from './crypt-base64.js';
import { createHasher, type WordBits } from './sha-rounds.js';

const USUAL_ROUNDS = 5000;
/** What a round hashes depends on its number modulo 2, 3 and 7. */
const CYCLE = 42;

/** The `$5$` and `$6$` schemes of crypt(3), for words of 32 and of 64 bits. */
export function shaCrypt(bits: WordBits, password: string, salt: string, rounds: number): string {
  const digestOf = (parts: readonly (Buffer | string)[]): Buffer =>
    parts.reduce((hash, part) => hash.update(part), createHash(`sha${bits * 8}`)).digest();
  const secret = Buffer.from(password);
  const alternate = digestOf([secret, salt, secret]);
  const parts: (Buffer | string)[] = [secret, salt, Buffer.alloc(secret.length, alternate)];
  for (let left = secret.length; left > 0; left >>= 1) parts.push(left & 1 ? alternate : secret);
  const first = digestOf(parts);
  const secretBytes = Buffer.alloc(secret.length, digestOf(Array(secret.length).fill(secret)));
  const saltBytes = Buffer.alloc(salt.length, digestOf([salt.repeat(16 + first.readUInt8(0))]));
  const last = stretch(bits, first, secretBytes, saltBytes, rounds);
  const setting = `$${bits === 32 ? 5 : 6}$${rounds === USUAL_ROUNDS ? '' : `rounds=${rounds}$`}${salt}`;
  return `${setting}$${encodeDigest(last, byteOrder(bits))}`;
}

/** The messages of a cycle are laid out once, and each round writes its digest into the message of the next. */
function stretch(bits: WordBits, first: Buffer, secret: Buffer, salt: Buffer, rounds: number): Buffer {
  const blockBytes = bits * 2;
  const room = 3 * blockBytes + 2 * secret.length;
  const { memory, hash } = createHasher(bits, CYCLE * room);
  const messages = Array.from({ length: CYCLE }, (_, round) => {
    const middle = [...(round % 3 ? [salt] : []), ...(round % 7 ? [secret] : [])];
    const message = Buffer.concat(round % 2 ? [secret, ...middle, first] : [first, ...middle, secret]);
    const start = round * room;
    // SHA-2 pads with a one bit, zeros, and the length in the last two words of a block.
    const end = start + Math.ceil((message.length + 1 + bits / 4) / blockBytes) * blockBytes;
    memory.writeUInt8(0x80, start + message.copy(memory, start));
    memory.writeUInt32BE(message.length * 8, end - 4);
    return { start, end, digestAt: round % 2 ? start + message.length - first.length : start };
  });
  const steps = messages.map(({ start, end }, round) => ({ start, end, target: messages[round + 1]?.digestAt ?? 0 }));
  for (let done = 0; ;) {
    for (const { start, end, target } of steps) {
      hash(start, end, target);
      if (++done === rounds) return memory.subarray(target, target + first.length);
    }
  }
}

/** Each group takes one byte from each third of the digest, and turns one place further than the one before. */
function byteOrder(bits: WordBits): number[][] {
  const third = Math.floor(bits / 3);
  const turn = bits === 32 ? 2 : 1;
  const groups = Array.from({ length: third }, (_, index) =>
    [0, 1, 2].map((place) => index + third * ((place + turn * index) % 3)),
  );
  return [...groups, bits === 32 ? [31, 30] : [63]];
}
