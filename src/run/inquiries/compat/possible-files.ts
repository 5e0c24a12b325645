import { readdirSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { onFile } from '../../../disk/file-error.js';
import { isFile, isFolder } from '../../../disk/status.js';

/**
 * The files that a name could stand for. A plain name gives the first that exists. One such as `{{ family }}.j2` gives
 * all that fit what is literal in it, from the folders named `subfolder`: the others may hold a whole repository.
 */
export function filesFitting(name: string, folders: readonly string[], subfolder: string): string[] {
  if (name === '') return [];
  if (!name.includes('{{'))
    return folders
      .map((folder) => resolve(folder, name))
      .filter(isFile)
      .slice(0, 1);
  return folders.filter((folder) => basename(folder) === subfolder).flatMap((folder) => filesFittingIn(folder, name));
}

export function filesFittingIn(folder: string, templatedName: string): string[] {
  const literals = templatedName.split(/\{\{.*?\}\}/s).map((part) => part.replace(/[^\w/-]/g, '\\$&'));
  const fits = new RegExp(`^${literals.join('.*')}$`);
  return filesUnder(folder).filter((path) => fits.test(relative(folder, path)) || fits.test(path));
}

export function filesUnder(folder: string): string[] {
  const list = (): string[] => readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const names = isFolder(folder) ? onFile('list', folder, list) : [];
  return names
    .map((name) => join(folder, name))
    .filter(isFile)
    .toSorted();
}
