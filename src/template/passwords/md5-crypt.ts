import { crypto } from '../on-demand.js';
import { encodeDigest } from './crypt-base64.js';

const BYTE_ORDER = [[0, 6, 12], [1, 7, 13], [2, 8, 14], [3, 9, 15], [4, 10, 5], [11]];

/** The `$1$` scheme of crypt(3). */
export function md5Crypt(password: string, salt: string): string {
  const secret = Buffer.from(password);
  const parts = [secret, '$1$', salt, Buffer.alloc(secret.length, md5(secret, salt, secret))];
  for (let bits = secret.length; bits > 0; bits >>= 1) parts.push(bits & 1 ? '\0' : secret.subarray(0, 1));
  let digest = md5(...parts);
  for (let round = 0; round < 1000; round++) {
    const [first, last] = round % 2 ? [secret, digest] : [digest, secret];
    digest = md5(first, round % 3 ? salt : '', round % 7 ? secret : '', last);
  }
  return `$1$${salt}$${encodeDigest(digest, BYTE_ORDER)}`;
}

function md5(...parts: readonly (Buffer | string)[]): Buffer {
  return parts.reduce((hash, part) => hash.update(part), crypto().createHash('md5')).digest();
}
