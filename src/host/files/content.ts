import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { printfFormat, Script, sh } from '../script.js';
import { operand } from './paths.js';

/** What a file is to hold: bytes, a file on the controller that is streamed, or a file that is on the host already. */
export type Content = Buffer | StoredContent;

export interface StoredContent {
  readonly on: 'controller' | 'host';
  readonly path: string;
  readonly size: number;
  /** SHA-1, in hex. */
  readonly checksum: string;
}

/** The same, or bytes in parts, so that a large file that is edited need not be in memory twice. */
export type ContentOrParts = Content | Buffer[];

export function sizeOf(content: ContentOrParts): number {
  if (Array.isArray(content)) return content.reduce((size, { length }) => size + length, 0);
  return Buffer.isBuffer(content) ? content.length : content.size;
}

export function checksumOf(content: Content): string {
  return Buffer.isBuffer(content) ? createHash('sha1').update(content).digest('hex') : content.checksum;
}

/** Up to this size, content is written by the shell's own `printf`, which saves a pipe and two processes. */
export const LARGEST_IN_SCRIPT = 16 * 1024;

/** A command that prints the content, and the input that it needs for that. */
export function delivery(content: ContentOrParts): { readonly command: Script; readonly stdin?: Buffer | Readable } {
  if (Array.isArray(content)) {
    if (sizeOf(content) <= READ_BYTES) return delivery(Buffer.concat(content));
    return { command: sh`cat`, stdin: Readable.from(content) };
  }
  if (Buffer.isBuffer(content)) {
    if (content.length > LARGEST_IN_SCRIPT) return { command: sh`cat`, stdin: content };
    return { command: sh`printf ${new Script(printfFormat(content))}` };
  }
  if (content.on === 'host') return { command: sh`cat ${operand(content.path)}` };
  return { command: sh`cat`, stdin: readLargeFile(content.path) };
}

/** With the default of 64 KiB, handing each read to a thread costs more than the read. */
const READ_BYTES = 1024 * 1024;

/** A file on the controller. */
export function readLargeFile(path: string): Readable {
  return createReadStream(path, { highWaterMark: READ_BYTES });
}
