import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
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

export function sizeOf(content: Content): number {
  return Buffer.isBuffer(content) ? content.length : content.size;
}

export function checksumOf(content: Content): string {
  return Buffer.isBuffer(content) ? createHash('sha1').update(content).digest('hex') : content.checksum;
}

/** Up to this size, content is written by the shell's own `printf`, which saves a pipe and two processes. */
export const LARGEST_IN_SCRIPT = 16 * 1024;

/** A command that prints the content, and the input that it needs for that. */
export function delivery(content: Content): { readonly command: Script; readonly stdin?: Buffer | Readable } {
  if (Buffer.isBuffer(content)) {
    if (content.length > LARGEST_IN_SCRIPT) return { command: sh`cat`, stdin: content };
    return { command: sh`printf ${new Script(printfFormat(content))}` };
  }
  if (content.on === 'host') return { command: sh`cat ${operand(content.path)}` };
  return { command: sh`cat`, stdin: createReadStream(content.path) };
}
