import { lstatSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { statusOf } from '../../disk/status.js';
import { onFile } from '../../disk/file-error.js';
import { requireText } from '../../values/arguments.js';
import { dict, type Dict, type Fields } from '../../values/value.js';
import { namesIn } from '../glob-files.js';
import { baseName, folderName, joinPath, localAccounts } from '../posix-path.js';
import { findForLookup, playbookFolder } from '../search-path.js';
import type { LookupTable } from './table.js';

export const fileTreeLookups: LookupTable = {
  /** Of several trees, the first that has a path gives it. */
  'community.general.filetree': (terms, _, { templater }) => {
    const entries = new Map<string, Dict>();
    const accounts = { owners: namesById('passwd'), groups: namesById('group') };
    for (const term of terms.map((name) => requireText(name, 'a folder'))) {
      const parent =
        findForLookup(templater, 'files', folderName(term) || '.') ??
        joinPath(playbookFolder(templater), folderName(term));
      const root = joinPath(parent, baseName(term));
      for (const path of pathsUnder(root, ''))
        if (!entries.has(path)) entries.set(path, describe(root, path, accounts));
    }
    return [...entries.values()];
  },
};

/** In each folder its folders, then its files, then what the folders hold. Links are listed but not followed. */
function pathsUnder(root: string, folder: string): string[] {
  if (!statusOf(join(root, folder))?.isDirectory()) return [];
  const paths = namesIn(join(root, folder)).map((name) => joinPath(folder, name));
  const folders = new Set(paths.filter((path) => statusOf(join(root, path))?.isDirectory()));
  const real = [...folders].filter((path) => statusOf(join(root, path), lstatSync)?.isDirectory());
  return [...folders, ...paths.filter((path) => !folders.has(path)), ...real.flatMap((path) => pathsUnder(root, path))];
}

function describe(
  root: string,
  path: string,
  accounts: Record<'owners' | 'groups', ReadonlyMap<bigint, string>>,
): Dict {
  const full = joinPath(root, path);
  const status = onFile('examine', full, () => lstatSync(full, { bigint: true }));
  const kind: Fields = status.isSymbolicLink()
    ? { state: 'link', src: readlinkSync(full) }
    : status.isDirectory()
      ? { state: 'directory' }
      : { state: 'file', src: full };
  return dict({
    root,
    path,
    ...kind,
    uid: status.uid,
    gid: status.gid,
    owner: accounts.owners.get(status.uid) ?? status.uid,
    group: accounts.groups.get(status.gid) ?? status.gid,
    mode: `0${(status.mode & 0o7777n).toString(8).padStart(3, '0')}`,
    size: status.size,
    mtime: Number(status.mtimeNs) / 1e9,
    ctime: Number(status.ctimeNs) / 1e9,
  });
}

function namesById(database: 'passwd' | 'group'): Map<bigint, string> {
  const accounts = localAccounts(database).filter(([, , id = '']) => /^\d+$/.test(id));
  return new Map(accounts.reverse().map(([name = '', , id = '']) => [BigInt(id), name]));
}
