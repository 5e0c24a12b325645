import { attempt } from '../errors/attempt.js';
import { LoadError, UserError } from '../errors/user-error.js';
import { digestOfValue } from '../handlers/durable/identity.js';
import type { IncludeTarget } from '../playbook/include-arguments.js';
import { dict, type Value } from '../values/value.js';
import type { Item } from './cursor.js';
import type { SharedInclusion } from './inclusions.js';
import type { LoopItem } from './task/loop.js';
import { outcomeOfError, resultOutcome, type Outcome } from './task/outcome.js';
import { HIDDEN_LABEL } from './task/report.js';
import type { TaskRun } from './task/task-run.js';

/** An error in an included file, or a module whose collection is missing, ends the run as it would have at load. */
export class BrokenInclude extends Error {
  constructor(readonly fault: LoadError) {
    super(fault.message);
  }
}

/** Loads what an include names, for one host and one item. */
export function openInclude(
  { batch, task, step }: TaskRun,
  target: IncludeTarget,
  item: LoopItem | undefined,
): Outcome {
  const loopVariables = item?.variables ?? new Map();
  const digests = [loopVariables, target.applied].map((values) => values?.size && digestOfValue('', values));
  const key = JSON.stringify([step.position, target, digests]);
  const inclusion = attempt(() => batch.inclusions.load({ task, target, loopVariables }, key));
  if (inclusion instanceof LoadError) throw new BrokenInclude(inclusion);
  if (inclusion instanceof UserError) return { ...outcomeOfError(inclusion), isMissingInclude: true };
  const result = dict({
    changed: task.loop ? undefined : false,
    include: target.kind === 'file' ? target.name : undefined,
    include_args: target.kind === 'file' ? {} : { name: target.name },
  });
  return { ...resultOutcome(result), inclusion };
}

/** Sends a host through all that its include has loaded. */
export function enterIncluded(taskRun: TaskRun, parts: readonly Outcome[]): void {
  const { batch, host, task, step, handlers, afterwards } = taskRun;
  const items = parts.flatMap(({ inclusion, item }): Item[] => {
    if (inclusion === undefined) return [];
    batch.inclusions.admit(inclusion, host.handlers.host.batch.table);
    batch.run.stats.count(host.name, 'ok');
    const { ordinal, nodes, tasks } = inclusion;
    const includes = [...step.route.includes, { task, item, tasks, afterwards }];
    return [{ kind: 'included', ordinal, body: nodes, route: { includes, handler: handlers.running } }];
  });
  host.cursor.enter([...items, { kind: 'internal', run: () => taskRun.wrapUp() }]);
}

/** One line for each thing included, with all hosts that include it. */
export function announceIncluded(results: readonly (readonly [TaskRun, Outcome])[]): void {
  const lines: { what: string; hosts: string[]; label: Value | undefined }[] = [];
  const linesOf = new Map<SharedInclusion, typeof lines>();
  for (const [{ host }, outcome] of results) {
    for (const { inclusion, label, noLog } of outcome.status === 'ok' ? (outcome.items ?? [outcome]) : []) {
      if (inclusion === undefined) continue;
      const earlier = linesOf.get(inclusion) ?? [];
      // A loop may include one thing twice, and each time has its own line.
      const shared = earlier.find(({ hosts }) => hosts.at(-1) !== host.name);
      const line = shared ?? { what: inclusion.what, hosts: [], label: noLog ? HIDDEN_LABEL : label };
      line.hosts.push(host.name);
      if (shared) continue;
      lines.push(line);
      linesOf.set(inclusion, [...earlier, line]);
    }
  }
  for (const line of lines) results[0]?.[0].batch.run.emit({ kind: 'included', ...line });
}
