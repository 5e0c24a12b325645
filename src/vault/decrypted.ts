import { decryptedFile, type SourceFile } from '../errors/position.js';

// The mark goes with the bytes, so that it is there however a file was read.
const decrypted = new WeakSet<Buffer>();

export function markDecrypted(plaintext: Buffer): Buffer {
  decrypted.add(plaintext);
  return plaintext;
}

export function isDecrypted(content: Buffer): boolean {
  return decrypted.has(content);
}

/** The file that positions in `content` point into. No error quotes one that came from a vault. */
export function sourceFileOf(path: string, content: Buffer, text = content.toString()): SourceFile {
  return isDecrypted(content) ? decryptedFile(path, text) : { path, text };
}
