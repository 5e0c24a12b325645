import type { PreparedPlay } from '../../engine/play/prepared-play.js';
import type { Plugins } from '../../plugins/plugins.js';
import type { Run } from '../../engine/run.js';
import { describePosition } from '../../errors/position.js';
import type { Task } from '../../playbook/tree.js';
import { oneLine } from '../../report/printable.js';
import { pluginsIn, pluginsInText, usesOfTask, type Use } from '../uses.js';
import { pluginsInRoleFiles, pluginsInVariables } from './possible-plugins.js';
import { possibleTasks } from './possible-tasks.js';

/** `--check-compat`: what the plays use that is native, bridged or missing. */
export async function compatReport(
  run: Run,
  plays: readonly PreparedPlay[],
  _plugins: Plugins,
): Promise<{ lines: string[]; isComplete: boolean }> {
  const uses: Use[] = [];
  const unopened: string[] = [];
  for (const prepared of plays) {
    const { play } = prepared;
    const { tasks, closed } = possibleTasks(prepared, run.sources);
    for (const task of tasks) uses.push(...(await usesOfTask(task, play, run)), ...pluginsInKeywords(task));
    uses.push(...pluginsInVariables(run, play, tasks));
    for (const { task, error } of closed) {
      unopened.push(
        `  ${describePosition(task.position)}: ${error?.message ?? 'its target is known only when it runs'}`,
      );
    }
  }
  for (const folder of run.sources.roleFolders) uses.push(...pluginsInRoleFiles(run, folder));
  const missing = uses.filter(({ support }) => support === 'missing');
  const lines = [
    ...section('Native', grouped(uses.filter(({ support }) => support === 'native'))),
    ...section("Bridged to the host's Python", grouped(uses.filter(({ support }) => support === 'bridged'))),
    ...section('Missing', grouped(missing)),
    ...section('Includes that were not looked into', [...new Set(unopened)]),
    verdict(missing.length > 0, unopened.length > 0),
  ];
  return { lines: lines.map(oneLine), isComplete: missing.length === 0 };
}

function verdict(lacksSomething: boolean, hasUnopened: boolean): string {
  if (lacksSomething) return 'A task that needs what is missing fails when a host comes to it.';
  return hasUnopened ? 'Nothing is missing in what was looked into.' : 'Nothing is missing.';
}

function pluginsInKeywords({ scope, source, position, loop, changedWhen, failedWhen, until }: Task): Use[] {
  const conditions = [...scope.when, ...changedWhen, ...failedWhen, ...until, ...(loop?.breakWhen ?? [])];
  const lookup = loop?.lookup === undefined ? [] : [{ source: `lookup('${loop.lookup}')`, position: loop.position }];
  return [
    ...pluginsIn(source, position, false),
    ...[...conditions, ...lookup].flatMap((text) =>
      pluginsInText(text.source, 'expression', text.position ?? position, false),
    ),
  ];
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [`${title}:`, ...lines, ''];
}

/** Each thing once, with all places that use it. */
function grouped(uses: readonly Use[]): string[] {
  const places = new Map<string, Set<string>>();
  for (const use of uses) {
    const { position } = use;
    const heading = `  ${headingOf(use)}`;
    places.set(heading, (places.get(heading) ?? new Set<string>()).add(`      ${describePosition(position)}`));
  }
  return [...places.keys()].toSorted().flatMap((heading) => [heading, ...(places.get(heading) ?? [])]);
}

function headingOf({ kind, name, reason, hint }: Use): string {
  if (kind !== 'module' || reason === undefined) return `${kind} ${name}`;
  const withoutArgumentList = reason.replace(/\. Supported parameters include: .*/s, '');
  return `${kind} ${name}: ${withoutArgumentList}${hint ? ` (${hint})` : ''}`;
}
