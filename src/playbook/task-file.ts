import { dirname, join, resolve } from 'node:path';
import { isFile } from '../disk/status.js';
import { displayPath, type Position } from '../errors/position.js';
import { UserError } from '../errors/user-error.js';
import { enterFile } from './scope.js';
import type { PlayHead, Scope } from './tree.js';

export interface TaskFileRequest {
  readonly name: string;
  readonly how: 'import' | 'include';
  readonly position: Position;
}

/** The file that `import_tasks` or `include_tasks` names, and the scope inside it. */
export function enterTaskFile(request: TaskFileRequest, outer: Scope, play: PlayHead): { path: string; scope: Scope } {
  const { name, how, position } = request;
  const beside = outer.files.map((file) => dirname(file)).toReversed();
  const folders = [...searchedByAnsible(how, outer, play), ...beside];
  const candidates = [...new Set(folders.map((folder) => resolve(folder, name)))];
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
function searchedByAnsible(how: TaskFileRequest['how'], scope: Scope, play: PlayHead): string[] {
  const { role, inHandlers, writtenFolders } = scope;
  const trails = writtenFolders.map((_, index) => writtenFolders.slice(index)).toReversed();
  if (role === undefined) {
    return [
      ...trails.flatMap((trail) => [resolve(play.folder, ...trail), resolve(...trail), play.folder]),
      play.folder,
    ];
  }

  const part = inHandlers ? 'handlers' : 'tasks';
  const around = (base: string): string[] => [
    join(base, part),
    ...(how === 'include' ? [join(base, 'tasks')] : []),
    resolve(part),
    base,
    join(play.folder, part),
    play.folder,
  ];
  const nested = trails.map((trail) => resolve(role.folder, part, ...trail));
  return (how === 'include' ? [role.folder, ...nested] : [...nested, role.folder]).flatMap(around);
}
