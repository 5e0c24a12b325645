import { readdirSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import type { PreparedPlay } from '../../engine/play/prepared-play.js';
import { attemptOr } from '../../errors/attempt.js';
import { loadInclusion } from '../../playbook/include.js';
import type { Sources } from '../../playbook/loading.js';
import { outlinePlay, type ClosedInclude } from '../../playbook/outline.js';
import type { Play, Task } from '../../playbook/tree.js';
import { sourceText } from '../../values/raw-value.js';

/**
 * The tasks of a play's outline, and those of every file that an include such as `setup-{{ family }}.yml` could name.
 * That is a guess, so it serves a report and never a refusal.
 */
export function possibleTasks(
  { play, outline }: PreparedPlay,
  sources: Sources,
): { tasks: Task[]; closed: ClosedInclude[] } {
  const tasks = outline.tasks.map(({ task }) => task);
  const seen = new Set(tasks.map(({ position }) => position.file.path));
  const waiting = [...outline.closedIncludes];
  const closed: ClosedInclude[] = [];
  for (const include of waiting) {
    const files = include.error ? [] : candidatesFor(include.task);
    if (files.length === 0) closed.push(include);
    for (const file of files.filter((path) => !seen.has(path))) {
      seen.add(file);
      const inner = attemptOr(undefined, () => outlinePlay(playOfFile(file, include.task, play, sources), sources));
      tasks.push(...(inner?.tasks ?? []).map(({ task }) => task));
      waiting.push(...(inner?.closedIncludes ?? []));
    }
  }
  return { tasks, closed };
}

/** The files beside a role's task whose names fit what is literal in its target. */
function candidatesFor({ action, position, scope }: Task): string[] {
  const target = sourceText(action.args.get('file') ?? action.args.get('_raw_params'));
  if (target === undefined || scope.role === undefined) return [];
  const literals = target.split(/\{\{.*?\}\}/s).map((part) => part.replace(/[^\w/-]/g, '\\$&'));
  const fits = new RegExp(`^${literals.join('.*')}$`);
  const folder = dirname(position.file.path);
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => resolve(folder, name))
    .filter((path) => /\.ya?ml$/.test(path) && (fits.test(relative(folder, path)) || fits.test(path)));
}

function playOfFile(name: string, task: Task, play: Play, sources: Sources): Play {
  const request = { task, target: { kind: 'file', name }, loopVariables: new Map() } as const;
  const { nodes, handlers } = loadInclusion(request, sources, play, play.publicRoles);
  return { ...play, preTasks: [], tasks: nodes, postTasks: [], handlers };
}
