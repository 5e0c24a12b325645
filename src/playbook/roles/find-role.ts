import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { collectionFolder } from '../../config/collections.js';
import { expandHome } from '../../disk/home.js';
import { isFolder } from '../../disk/status.js';
import { displayPath, type Position } from '../../errors/position.js';
import { didYouMean } from '../../errors/suggest.js';
import { UserError } from '../../errors/user-error.js';
import { isListed, type RoleRequest } from '../include-arguments.js';
import type { Loading } from '../loading.js';
import type { Role, Scope } from '../tree.js';

export type RoleLocation = Pick<Role, 'name' | 'shortName' | 'collection' | 'folder'>;

/** An entry of `dependencies` is also looked for beside the role that has it. */
export function findRole(request: RoleRequest, scope: Scope, loading: Loading, position: Position): RoleLocation {
  const { name } = request;
  const inCollection = findInCollections(name, scope, loading);
  if (inCollection) return inCollection;

  const { play, sources } = loading;
  const siblings = scope.role && isListed(request) ? [dirname(scope.role.folder)] : [];
  const folders = [join(play.folder, 'roles'), ...sources.settings.rolesPath, ...siblings, play.folder];
  const folder = sources.roleAliases?.get(name) ?? folders.map((base) => resolve(base, name)).find(isFolder);
  if (name !== '' && folder !== undefined) return { name, shortName: name, collection: undefined, folder };

  const path = resolve(sources.settings.cwd, expandHome(name, sources.settings.env));
  if (name !== '' && isFolder(path)) {
    return { name: basename(path), shortName: basename(path), collection: undefined, folder: path };
  }
  const neighbours = folders.filter((base) => existsSync(base)).flatMap((base) => readdirSync(base));
  throw new UserError(`the role "${name}" was not found`, {
    position,
    hint: didYouMean(name, neighbours) ?? `looked in ${[...new Set(folders.map(displayPath))].join(', ')}`,
  });
}

function findInCollections(name: string, scope: Scope, { sources, play }: Loading): RoleLocation | undefined {
  const [, qualifier, shortName = name] = /^(\w+\.\w+)\.(\w+(?:\.\w+)*)$/.exec(name) ?? [];
  for (const collection of qualifier ? [qualifier] : scope.collections) {
    const root = collectionFolder(sources.settings, play.folder, collection);
    const folder =
      sources.roleAliases?.get(`${collection}.${shortName}`) ?? (root && join(root, 'roles', ...shortName.split('.')));
    if (folder && isFolder(folder)) return { name: `${collection}.${shortName}`, shortName, collection, folder };
  }
  return undefined;
}
