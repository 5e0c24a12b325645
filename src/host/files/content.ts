import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { sh, type Script } from '../script.js';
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

/** A command that prints the content, and the input that it needs for that. */
export function delivery(content: Content): { readonly command: Script; readonly stdin?: Buffer | Readable } {
  if (Buffer.isBuffer(content))
    return content.length === 0 ? { command: sh`true` } : { command: sh`cat`, stdin: content };
  if (content.on === 'host') return { command: sh`cat ${operand(content.path)}` };
  return { command: sh`cat`, stdin: createReadStream(content.path) };
}
