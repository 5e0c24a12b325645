import { dirname } from 'node:path';
import type { PreparedPlay } from '../../../engine/play/prepared-play.js';
import { attempt } from '../../../errors/attempt.js';
import { UserError } from '../../../errors/user-error.js';
import { loadInclusion } from '../../../playbook/include.js';
import type { Sources } from '../../../playbook/loading.js';
import { outlinePlay } from '../../../playbook/outline.js';
import type { Play, Task } from '../../../playbook/tree.js';
import { sourceText } from '../../../values/raw-value.js';
import { missing, type Finding } from './finding.js';
import { filesFittingIn } from './possible-files.js';

/**
 * The tasks of a play's outline, and those of every file that an include such as `setup-{{ family }}.yml` could name.
 * That is a guess, so it serves a report and never a refusal.
 */
export function possibleTasks(
  { play, outline }: PreparedPlay,
  sources: Sources,
): { tasks: Task[]; findings: Finding[] } {
  const tasks = outline.tasks.map(({ task }) => task);
  const seen = new Set(tasks.map(({ position }) => position.file.path));
  const waiting = [...outline.closedIncludes];
  const findings: Finding[] = [];
  for (const { task, error } of waiting) {
    const subject = task.action.name;
    const files = error ? [] : candidatesFor(task);
    if (error) findings.push(missing(subject, error, task.position));
    else if (files.length === 0) {
      findings.push({
        support: 'unchecked',
        subject,
        reason: 'its target is known only when it runs',
        place: task.position,
      });
    }
    for (const file of files.filter((path) => !seen.has(path))) {
      seen.add(file);
      const inner = attempt(() => outlinePlay(playOfFile(file, task, play, sources), sources));
      if (inner instanceof UserError)
        findings.push({ ...missing(subject, inner, task.position), support: 'unchecked' });
      else {
        tasks.push(...inner.tasks.map((outlined) => outlined.task));
        waiting.push(...inner.closedIncludes);
      }
    }
  }
  return { tasks, findings };
}

/** The files beside the task whose names fit its target. Outside a role, only a target with a literal start is followed. */
function candidatesFor({ action, position, scope }: Task): string[] {
  const target = sourceText(action.args.get('file') ?? action.args.get('_raw_params'));
  if (target === undefined || (scope.role === undefined && target.startsWith('{{'))) return [];
  return filesFittingIn(dirname(position.file.path), target).filter((path) => /\.ya?ml$/.test(path));
}

function playOfFile(name: string, task: Task, play: Play, sources: Sources): Play {
  const request = { task, target: { kind: 'file', name }, loopVariables: new Map() } as const;
  const { nodes, handlers } = loadInclusion(request, sources, play, play.publicRoles);
  return { ...play, preTasks: [], tasks: nodes, postTasks: [], handlers };
}
