import { createHash } from 'node:crypto';
import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Settings } from '../../../config/settings.js';
import { onFile } from '../../../disk/file-error.js';
import { displayPath } from '../../../errors/position.js';
import { UserError } from '../../../errors/user-error.js';
import { readLargeFile, type Content } from '../../../host/files/content.js';
import type { Templater } from '../../../template/contract.js';
import type { TaskContext } from '../../module.js';
import { RunMemory } from '../../run-memory.js';

const LARGEST_KEPT_IN_MEMORY = 256 * 1024;
const VAULT_HEADER = '$ANSIBLE_VAULT;';

/** A file that changes gets another key. */
const sums = new RunMemory<Promise<string>>();

/** The content of a file on the controller. A large one is not read into memory, unless it must be decrypted. */
export async function localContent(
  path: string,
  decrypt: boolean,
  { templater, settings }: TaskContext,
): Promise<Content> {
  try {
    if (path === '/dev/null') return Buffer.alloc(0);
    const stats = statSync(path);
    if (!stats.isFile()) throw new UserError(`${displayPath(path)} is not a regular file`);
    if (stats.size <= LARGEST_KEPT_IN_MEMORY || (decrypt && isEncrypted(path)))
      return localBytes(path, decrypt, templater);
    return { on: 'controller', path, size: stats.size, checksum: await sharedDigest(path, 'sha1', settings) };
  } catch (error) {
    throw asLocalFault(error);
  }
}

export function localBytes(path: string, decrypt: boolean, { services }: Templater): Buffer {
  try {
    const bytes = readFileSync(path);
    return decrypt && startsAsVault(bytes) ? services.readFile(path) : bytes;
  } catch (error) {
    throw asLocalFault(error);
  }
}

/** `localDigest`, computed once for all the hosts of a run. */
export async function sharedDigest(path: string, algorithm: 'sha1' | 'md5', settings: Settings): Promise<string> {
  const { ino, size, mtimeMs, ctimeMs } = onFile('read', path, () => statSync(path));
  const key = [algorithm, path, ino, size, mtimeMs, ctimeMs].join(':');
  return sums.recall(settings, key, () => localDigest(path, algorithm));
}

export async function localDigest(path: string, algorithm: 'sha1' | 'md5'): Promise<string> {
  const hash = createHash(algorithm);
  await pipeline(readLargeFile(path), hash);
  return hash.digest('hex');
}

export function localMode(path: string): number {
  return statSync(path).mode & 0o7777;
}

/** What the controller's file system refuses fails the task. Any other error is our own bug, and stays one. */
export function asLocalFault(error: unknown): unknown {
  const refused = error instanceof Error && 'syscall' in error;
  return refused ? new UserError(`on the controller: ${error.message}`, { cause: error }) : error;
}

function isEncrypted(path: string): boolean {
  const head = Buffer.alloc(VAULT_HEADER.length);
  const descriptor = openSync(path, 'r');
  try {
    readSync(descriptor, head);
  } finally {
    closeSync(descriptor);
  }
  return startsAsVault(head);
}

function startsAsVault(bytes: Buffer): boolean {
  return bytes.toString('latin1', 0, VAULT_HEADER.length) === VAULT_HEADER;
}
