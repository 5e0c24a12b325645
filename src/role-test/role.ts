import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isFolder } from '../disk/status.js';
import { displayPath } from '../errors/position.js';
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

export function openRole(path: string, cwd: string): Role {
  const given = resolve(cwd, path);
  if (!isFolder(given)) {
    throw new UserError(`"${path}" is neither a command nor a directory`, { hint: didYouMean(path, COMMANDS) });
  }
  const [folder, name] = [realpathSync(given), basename(given)];
  return { folder, names: [name, ...galaxyNames(folder, name)], collection: collectionAround(folder) };
}

export function requireRole({ folder }: Role): void {
  if (['tasks', 'meta', 'handlers'].some((part) => existsSync(join(folder, part)))) return;
  throw new UserError(`${displayPath(folder)} is not a role: it has no tasks/, meta/, handlers/ or molecule/`);
}

/** The name by which a play calls the role. */
export function playName({ names, collection }: Role): string {
  return collection ? `${collection.namespace}.${collection.name}.${names[0]}` : names[0];
}

/** The directories of the roles that the author wrote, by the names that plays call them. */
export function ownRoles(role: Role): Map<string, string> {
  const { folder, collection } = role;
  if (isFolder(join(folder, 'tasks')) || isFolder(join(folder, 'handlers'))) return new Map([[playName(role), folder]]);
  return rolesUnder(folder, collection ? `${collection.namespace}.${collection.name}.` : '');
}

/** Where each name of the role, or of a role of its collection, leads. */
export function roleAliases({ folder, names, collection }: Role): Map<string, string> {
  const ofCollection = collection ? rolesUnder(collection.folder, `${collection.namespace}.${collection.name}.`) : [];
  return new Map([
    ...ofCollection,
    ...(collection?.folder === folder ? [] : names.map((name) => [name, folder] as const)),
  ]);
}

function rolesUnder(project: string, prefix: string): Map<string, string> {
  const parent = join(project, 'roles');
  const names = isFolder(parent) ? readdirSync(parent).sort() : [];
  return new Map(
    names
      .filter((name) => isFolder(join(parent, name)))
      .map((name) => [prefix + name, realpathSync(join(parent, name))]),
  );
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
  const names = namespace === undefined ? [name] : [`${namespace}.${name}`, name];
  // It also writes both parts in lower case, with underscores.
  return [...names, ...names.map((written) => written.toLowerCase().replaceAll('-', '_'))];
}

function collectionAround(roleFolder: string): Role['collection'] {
  const above = basename(dirname(roleFolder)) === 'roles' ? [dirname(dirname(roleFolder))] : [];
  const manifest = [roleFolder, ...above].map((folder) => yamlFile(folder, 'galaxy')).find(Boolean);
  if (manifest === undefined) return undefined;
  const galaxy = Section.ofFile(manifest);
  const [namespace = '', name = ''] = [galaxy.text('namespace'), galaxy.text('name')];
  return /^\w+\.\w+$/.test(`${namespace}.${name}`) ? { namespace, name, folder: dirname(manifest) } : undefined;
}
