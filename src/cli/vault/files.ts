import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onFile } from '../../disk/file-error.js';
import { displayPath } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import { isEncrypted } from '../../vault/envelope.js';
import type { Keyring } from '../../vault/keyring.js';
import { warn } from '../main.js';

/** In the place of a file: stdin or stdout. */
export const STREAM = '-';
const OWNER_ONLY = 0o600;

export function nameOf(path: string): string {
  return path === STREAM ? 'the input' : displayPath(path);
}

export async function readInput(path: string): Promise<Buffer> {
  if (path !== STREAM) return onFile('read', path, () => fs.readFileSync(path));
  if (process.stdin.isTTY)
    process.stderr.write('Reading from stdin. End with Ctrl-D, twice if the last line is not ended.\n');
  return buffer(process.stdin);
}

export async function readEncrypted(path: string, keyring: Keyring): Promise<ReturnType<Keyring['decrypt']>> {
  const content = await readInput(path);
  if (!isEncrypted(content)) throw new UserError(`${nameOf(path)} is not encrypted`);
  return keyring.decrypt(content.toString('latin1'), { name: nameOf(path) });
}

/** As in Ansible, what is newly encrypted or decrypted is for its owner alone; an edit keeps the mode. */
export function writeOutput(path: string, content: Buffer | string, mode: 'private' | 'kept'): void {
  if (path === STREAM) return void process.stdout.write(content);
  onFile('write', path, () => {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    if (old && !old.isFile()) return fs.writeFileSync(path, content);
    replace(old ? fs.realpathSync(path) : path, content, old, old && mode === 'kept' ? old.mode : OWNER_ONLY);
  });
}

/** Runs `remove`, which takes away the name of a plain text file, and then overwrites what that file held. */
export function wiping(path: string, remove: () => void): void {
  if (!isWritableFile(path)) return remove();
  const file = fs.openSync(path, 'r+');
  try {
    remove();
    const { nlink, size } = fs.fstatSync(file);
    if (nlink > 0) return warn(`${displayPath(path)} has another hard link, which still holds the plain text`);
    fs.writeFileSync(file, Buffer.alloc(size));
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

/** The old file stays whole until the new one is on disk. */
function replace(path: string, content: Buffer | string, old: fs.Stats | undefined, mode: number): void {
  const aside = join(dirname(path), `.${basename(path).slice(0, 50)}.${randomUUID()}`);
  try {
    fs.writeFileSync(aside, content, { flag: 'wx', mode: OWNER_ONLY, flush: true });
    if (old) keepOwner(aside, old, path);
    fs.chmodSync(aside, mode);
    fs.renameSync(aside, path);
  } finally {
    fs.rmSync(aside, { force: true });
  }
}

function keepOwner(aside: string, { uid, gid }: fs.Stats, path: string): void {
  try {
    fs.chownSync(aside, uid, gid);
  } catch {
    warn(`${displayPath(path)} now belongs to you: only root could keep its owner and group`);
  }
}

function isWritableFile(path: string): boolean {
  try {
    fs.accessSync(path, fs.constants.R_OK | fs.constants.W_OK);
    return fs.statSync(path).isFile();
  } catch {
    return false;
  }
}
