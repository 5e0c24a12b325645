import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { expandHome } from '../disk/home.js';
import { displayPath } from '../errors/position.js';
import { UserError } from '../errors/user-error.js';
import type { Templater } from './contract.js';

export type Subfolder = 'files' | 'templates' | 'vars' | 'tasks' | '.';

/** The absolute path of a module's file or folder on the controller. A final `/` of `name` is not kept. */
export function findFile(templater: Templater, subfolder: Subfolder, name: string): string | undefined {
  return candidatePaths(templater, moduleFolders(templater, subfolder), name).find((path) => existsSync(path));
}

export function requireFile(
  templater: Templater,
  subfolder: Subfolder,
  name: string,
  refusal = notFound(name),
): string {
  return requireAmong(candidatePaths(templater, moduleFolders(templater, subfolder), name), refusal);
}

export function findForLookup(templater: Templater, subfolder: Subfolder, name: string): string | undefined {
  return candidatePaths(templater, lookupFolders(templater, subfolder), name).find((path) => existsSync(path));
}

export function requireForLookup(
  templater: Templater,
  subfolder: Subfolder,
  name: string,
  refusal = notFound(name),
): string {
  return requireAmong(candidatePaths(templater, lookupFolders(templater, subfolder), name), refusal);
}

/** The folders of the task's roles and task files, innermost first, and then the playbook's. */
export function searchFolders(templater: Templater): string[] {
  const path = templater.variable('ansible_search_path');
  const folders = Array.isArray(path) ? path.filter((folder) => typeof folder === 'string') : [];
  return [...new Set([...folders, playbookFolder(templater)])];
}

export function playbookFolder(templater: Templater): string {
  const folder = templater.variable('playbook_dir');
  return typeof folder === 'string' ? folder : templater.services.cwd;
}

/** Each folder of the search path is tried with the subfolder, and then without. */
function moduleFolders(templater: Templater, subfolder: Subfolder): string[] {
  return searchFolders(templater).flatMap((folder) => [join(folder, subfolder), folder]);
}

/** In a role, a lookup in `tasks/SUB` tries `tasks` before `SUB`. One that stands deeper does not. */
function lookupFolders(templater: Templater, subfolder: Subfolder): string[] {
  const isInRole = templater.variable('role_path') !== undefined;
  return searchFolders(templater).flatMap((folder) => {
    const above = dirname(folder);
    const ofTasks = isInRole && basename(above) === 'tasks' ? [join(dirname(above), subfolder), above] : [];
    return [...ofTasks, join(folder, subfolder), folder];
  });
}

function candidatePaths({ services }: Templater, folders: readonly string[], name: string): string[] {
  if (name === '') return [];
  return [...new Set(folders.map((folder) => resolve(folder, expandHome(name, services.env))))];
}

function requireAmong(candidates: readonly string[], refusal: string): string {
  const found = candidates.find((path) => existsSync(path));
  if (found !== undefined) return found;
  throw new UserError(refusal, { hint: `searched ${candidates.map(displayPath).join(', ')}` });
}

function notFound(name: string): string {
  return `Could not find or access '${name}' on the controller`;
}
