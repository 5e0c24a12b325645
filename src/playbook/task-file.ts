import { dirname, join, resolve } from 'node:path';
import { expandHome } from '../disk/home.js';
import { isFile } from '../disk/status.js';
import { displayPath, type Position } from '../errors/position.js';
import { UserError } from '../errors/user-error.js';
import type { Loading } from './loading.js';
import { enterFile } from './scope.js';
import type { Scope } from './tree.js';

const ROLE_MARKS = ['tasks', 'meta'].flatMap((part) => ['.yml', '.yaml', ''].map((end) => `${part}/main${end}`));

export interface TaskFileRequest {
  readonly name: string;
  readonly how: 'import' | 'include';
  readonly position: Position;
}

/** The file that `import_tasks` or `include_tasks` names, and the scope inside it. */
export function enterTaskFile(
  request: TaskFileRequest,
  outer: Scope,
  loading: Loading,
): { path: string; scope: Scope } {
  const { name, how, position } = request;
  const { settings } = loading.sources;
  const beside = outer.files.map((file) => dirname(file)).toReversed();
  const folders = [...searchedByAnsible(how, outer, loading.play.folder, settings.cwd), ...beside];
  const candidates = [...new Set(folders.map((folder) => resolve(folder, expandHome(name, settings.env))))];
  const path = candidates.find(isFile);
  if (path === undefined) {
    const hint = `looked for ${candidates.map(displayPath).join(', ')}`;
    throw new UserError(`could not find the task file "${name}"`, { position, hint });
  }
  const writtenFolders = [...outer.writtenFolders, dirname(name)];
  return { path, scope: { ...enterFile(outer, path, how, position), writtenFolders } };
}

/**
 * Where two folders hold a file of one name, this order decides which runs. Ansible does not start beside the including
 * file: it goes by the folders as they were written, first that of the innermost include, then the last two, and so on.
 */
function searchedByAnsible(how: TaskFileRequest['how'], scope: Scope, playFolder: string, cwd: string): string[] {
  const { role, inHandlers, writtenFolders } = scope;
  const trails = writtenFolders.map((_, index) => writtenFolders.slice(index)).toReversed();
  if (role === undefined) {
    const around = (trail: string[]): string[] => [
      resolve(playFolder, ...trail),
      ...tasksOfRoleAt(playFolder),
      resolve(cwd, ...trail),
      playFolder,
    ];
    return [...trails.flatMap(around), playFolder];
  }

  const part = inHandlers ? 'handlers' : 'tasks';
  const around = (base: string): string[] => [
    join(base, part),
    ...(how === 'include' ? [join(base, 'tasks')] : tasksOfRoleAt(base)),
    join(cwd, part),
    base,
    join(playFolder, part),
    playFolder,
  ];
  const nested = trails.map((trail) => resolve(role.folder, part, ...trail));
  return (how === 'include' ? [role.folder, ...nested] : [...nested, role.folder]).flatMap(around);
}

/** The `tasks` of a folder that is laid out as a role, which that of a playbook can be too. */
function tasksOfRoleAt(folder: string): string[] {
  return ROLE_MARKS.some((mark) => isFile(join(folder, mark))) ? [join(folder, 'tasks')] : [];
}
