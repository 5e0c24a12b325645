import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isFolder } from '../disk/status.js';
import { didYouMean } from '../errors/suggest.js';
import { UserError } from '../errors/user-error.js';
import { COMMANDS } from './request.js';
import { Section } from './section.js';

/** The role under test, or the collection whose scenarios are run. */
export interface Role {
  readonly folder: string;
  /** The folder's name, and then each that Galaxy would know it by. */
  readonly names: readonly [string, ...string[]];
  readonly collection: { readonly namespace: string; readonly name: string; readonly folder: string } | undefined;
}

export function openRole(path: string): Role {
  if (!isFolder(path)) {
    throw new UserError(`there is no folder ${path}`, { hint: didYouMean(path, COMMANDS) });
  }
  const folder = realpathSync(path);
  const name = basename(resolve(path));
  return { folder, names: [name, ...galaxyNames(folder, name)], collection: collectionAround(folder) };
}

/** The path of `stem.yml` or `stem.yaml`, if either exists. */
export function yamlFile(...stem: string[]): string | undefined {
  return ['yml', 'yaml'].map((extension) => `${join(...stem)}.${extension}`).find((path) => existsSync(path));
}

function galaxyNames(folder: string, folderName: string): string[] {
  const meta = yamlFile(folder, 'meta', 'main');
  const info = meta === undefined ? undefined : Section.ofFile(meta).section('galaxy_info');
  // Galaxy takes these prefixes off the name of a repository.
  const name = info?.text('role_name') ?? folderName.replace(/^.*\./, '').replace(/^ansible-(role-)?/, '');
  const namespace = info?.text('namespace') ?? info?.text('author');
  return namespace === undefined ? [name] : [`${namespace}.${name}`, name];
}

function collectionAround(roleFolder: string): Role['collection'] {
  const above = basename(dirname(roleFolder)) === 'roles' ? [dirname(dirname(roleFolder))] : [];
  const manifest = [roleFolder, ...above].map((folder) => yamlFile(folder, 'galaxy')).find(Boolean);
  if (manifest === undefined) return undefined;
  const galaxy = Section.ofFile(manifest);
  const [namespace = '', name = ''] = [galaxy.text('namespace'), galaxy.text('name')];
  return /^\w+\.\w+$/.test(`${namespace}.${name}`) ? { namespace, name, folder: dirname(manifest) } : undefined;
}
