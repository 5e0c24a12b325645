import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isFile, isFolder } from '../disk/status.js';

/** The files in a folder and below it, sorted. A file gives itself. */
export function filesUnder(path: string): string[] {
  if (!isFolder(path)) return isFile(path) ? [path] : [];
  return readdirSync(path, { recursive: true, encoding: 'utf8' })
    .map((name) => join(path, name))
    .filter(isFile)
    .sort();
}
