import { dirname, join, relative } from 'node:path';
import type { Position } from '../../errors/position.js';
import type { UserError } from '../../errors/user-error.js';
import { loadPlaybookDocument } from '../../playbook/load-playbook.js';
import type { Sources } from '../../playbook/loading.js';
import { outlinePlay } from '../../playbook/outline.js';
import type { Task } from '../../playbook/tree.js';
import { openProject } from '../../run/open-project.js';
import { fromLiteral } from '../../values/value.js';
import { dumpYaml } from '../../yaml/dump.js';
import { parseYaml } from '../../yaml/parse.js';
import { filesUnder } from '../files-under.js';
import type { PlaybookRunner } from '../playbook-runner.js';
import { ownRoles, type Role } from '../role.js';
import type { Scenario } from '../scenario/scenario.js';
import { roleTemplates, type RoleTemplate } from './role-templates.js';

/** All that a role holds, whether or not a run would reach it. */
export interface RoleContents {
  readonly folder: string;
  readonly taskFiles: readonly string[];
  readonly tasks: readonly Task[];
  readonly handlers: readonly Task[];
  readonly templates: readonly RoleTemplate[];
  /** Why an `include_tasks` with a literal name does not load. */
  readonly brokenIncludes: readonly UserError[];
  /** The task files that do not load by themselves, and why. */
  readonly unloaded: ReadonlyMap<string, UserError>;
}

/** Loads those of the author's roles whose folder is wanted. It touches no host. */
export async function loadOwnRoles(
  { role, scenario, runner }: { role: Role; scenario: Scenario; runner: PlaybookRunner },
  isWanted: (folder: string) => boolean,
): Promise<RoleContents[]> {
  const wanted = [...ownRoles(role)].filter(([, folder]) => isWanted(folder));
  const { converge } = scenario.playbooks;
  if (wanted.length === 0 || converge === undefined) return [];
  const { sources } = await openProject(runner.requestFor([converge], 'converge'));
  return wanted.map(([name, folder]) => loadRole(name, folder, dirname(converge), sources));
}

/** A templated include may lead to any file, so each is included by a play of our own. */
function loadRole(name: string, folder: string, playbookFolder: string, sources: Sources): RoleContents {
  const taskFolder = join(folder, 'tasks');
  const taskFiles = filesUnder(taskFolder).filter((path) => /\.ya?ml$/.test(path));
  const includes = taskFiles.map((path) => ({ include_role: { name, tasks_from: relative(taskFolder, path) } }));
  const path = join(playbookFolder, 'every task file');
  const document = parseYaml({ path, text: dumpYaml(fromLiteral([{ hosts: 'all', tasks: includes }])) });
  const outlines = loadPlaybookDocument(document, path, sources).plays.map((play) => outlinePlay(play, sources));

  const isOwn = ({ position: { file } }: Task): boolean =>
    file.path.startsWith(`${folder}/`) && file.path !== path && dirname(file.path) !== join(folder, 'meta');
  const handlers = distinct(outlines.flatMap((outline) => outline.handlers).filter(isOwn));
  const [handlerPlaces, handlerFiles] = [
    new Set(handlers.map(placeOf)),
    new Set(handlers.map(({ position }) => position.file.path)),
  ];
  const tasks = distinct(
    outlines
      .flatMap((outline) => outline.tasks.map(({ task }) => task))
      .filter((task) => isOwn(task) && !handlerPlaces.has(placeOf(task))),
  );
  const closed = outlines.flatMap((outline) => outline.closedIncludes);
  const unloaded = closed.flatMap(({ task, error }) => {
    const file = join(taskFolder, String(task.action.args.get('tasks_from')));
    return error && task.position.file.path === path && !handlerFiles.has(file) ? [[file, error] as const] : [];
  });
  return {
    folder,
    taskFiles,
    tasks,
    handlers,
    templates: roleTemplates(folder, [...tasks, ...handlers], playbookFolder),
    brokenIncludes: closed.flatMap(({ task, error }) =>
      error && isOwn(task) && task.action.directive === 'include_tasks' ? [error] : [],
    ),
    unloaded: new Map(unloaded),
  };
}

function distinct(tasks: readonly Task[]): Task[] {
  return [...new Map(tasks.map((task) => [placeOf(task), task])).values()];
}

function placeOf({ position }: { readonly position: Position }): string {
  return `${position.file.path}:${position.offset}`;
}
