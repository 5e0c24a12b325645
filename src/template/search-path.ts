import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { displayPath } from '../errors/position.js';
import { UserError } from '../errors/user-error.js';
import type { Templater } from './contract.js';

export type Subfolder = 'files' | 'templates' | 'vars' | 'tasks' | '.';

/** The absolute path of a file or folder on the controller. A final `/` of `name` is not kept. */
export function findFile(templater: Templater, subfolder: Subfolder, name: string): string | undefined {
  return candidatePaths(templater, subfolder, name).find((path) => existsSync(path));
}

export function requireFile(
  templater: Templater,
  subfolder: Subfolder,
  name: string,
  refusal = `Could not find or access '${name}' on the controller`,
): string {
  const found = findFile(templater, subfolder, name);
  if (found !== undefined) return found;
  const searched = candidatePaths(templater, subfolder, name).map(displayPath);
  throw new UserError(refusal, {
    hint: `searched ${searched.join(', ')}`,
  });
}

/** Each folder of the search path is tried with the subfolder, and then without. */
function candidatePaths(templater: Templater, subfolder: Subfolder, name: string): string[] {
  if (name === '') return [];
  if (/^~(?:\/|$)/.test(name)) return [join(homedir(), name.slice(1))];
  if (name.startsWith('/')) return [resolve(name)];
  const paths = searchFolders(templater).flatMap((folder) => [resolve(folder, subfolder, name), resolve(folder, name)]);
  return [...new Set(paths)];
}

/** The folders of the task's roles and task files, innermost first, and then the playbook's. */
export function searchFolders(templater: Templater): string[] {
  const path = templater.variable('ansible_search_path');
  const folders = Array.isArray(path) ? path.filter((folder) => typeof folder === 'string') : [];
  return [...new Set([...folders, playbookFolder(templater)])];
}

export function playbookFolder(templater: Templater): string {
  const folder = templater.variable('playbook_dir');
  return typeof folder === 'string' ? folder : process.cwd();
}
