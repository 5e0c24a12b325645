export const CRYPT_ALPHABET = './0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

/** A digest as crypt(3) writes it. Each scheme has its own order of bytes, in groups of up to three. */
export function encodeDigest(digest: Buffer, groups: readonly (readonly number[])[]): string {
  return groups.map((group) => encodeGroup(digest, group)).join('');
}

function encodeGroup(digest: Buffer, indexes: readonly number[]): string {
  const bits = indexes.reduce((sum, index) => (sum << 8) | digest.readUInt8(index), 0);
  return Array.from({ length: indexes.length + 1 }, (_, at) => CRYPT_ALPHABET[(bits >> (6 * at)) & 63]).join('');
}
