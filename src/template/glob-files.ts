import { lstatSync, opendirSync } from 'node:fs';
import { statusOf } from '../disk/status.js';
import { onFile } from '../disk/file-error.js';
import { matchesGlob } from '../values/glob.js';
import { joinPath } from './posix-path.js';

/** The files that match a pattern of Python's `glob`, in the order in which the folders list them. */
export function globFiles(pattern: string, cwd: string): string[] {
  const start = pattern.startsWith('/') ? ['/'] : [''];
  const paths = pattern
    .split('/')
    .reduce((folders, part) => folders.flatMap((folder) => expand(folder, part, cwd)), start);
  return paths.filter((path) => statusOf(joinPath(cwd, path))?.isFile());
}

/** A folder's names unsorted, as Python gives them. `readdirSync` would sort them. */
export function namesIn(folder: string): string[] {
  const listing = onFile('list', folder, () => opendirSync(folder));
  const names: string[] = [];
  for (let entry = listing.readSync(); entry; entry = listing.readSync()) names.push(entry.name);
  listing.closeSync();
  return names;
}

function expand(folder: string, part: string, cwd: string): string[] {
  if (!/[*?[]/.test(part)) return [joinPath(folder, part)].filter((path) => statusOf(joinPath(cwd, path), lstatSync));
  if (!statusOf(joinPath(cwd, folder))?.isDirectory()) return [];
  return namesIn(joinPath(cwd, folder))
    .filter((name) => matchesGlob(name, part) && (part.startsWith('.') || !name.startsWith('.')))
    .map((name) => joinPath(folder, name));
}
