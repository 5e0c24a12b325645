import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { onFile } from '../disk/file-error.js';

const ANY_EXECUTE_BIT = 0o111;
/** In hex: `#!`, ELF, and the two kinds of Mach-O. */
const PROGRAM_MARKS = /^(2321|7f454c46|cffaedfe|cafebabe)/;

/** Whether a file that may hold data or print it, such as a password file or an inventory, is to be run. */
export function isProgram(path: string): boolean {
  const stats = existsSync(path) ? statSync(path) : undefined;
  return stats !== undefined && stats.isFile() && (stats.mode & ANY_EXECUTE_BIT) !== 0;
}

/** Whether the kernel would start it. Node hands any other file to `sh`, which would run data as commands. */
export function canStart(path: string): boolean {
  const start = Buffer.alloc(4);
  const file = onFile('read', path, () => openSync(path, 'r'));
  try {
    readSync(file, start);
  } finally {
    closeSync(file);
  }
  return PROGRAM_MARKS.test(start.toString('hex'));
}
