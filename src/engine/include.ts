import { attempt } from '../errors/attempt.js';
import { LoadError, UserError } from '../errors/user-error.js';
import { digestOfValue, identifyInclude } from '../handlers/identity.js';
import { includeTarget } from '../playbook/include-arguments.js';
import { dict, type Dict, type Value } from '../values/value.js';
import type { Entered, Item } from './cursor.js';
import type { SharedInclusion } from './inclusions.js';
import { outcomeOfError, resultOutcome, type Outcome } from './task/outcome.js';
import { HIDDEN_LABEL } from './task/report.js';
import type { TaskView } from './task/view.js';
import type { Visit } from './visit.js';

/** An error in an included file ends the run, as it would have at load. */
export class BrokenInclude extends Error {
  constructor(readonly fault: LoadError) {
    super(fault.message);
  }
}

/** Loads what an include names, for one host and one item. */
export function openInclude({ batch, task, position }: Visit, view: TaskView, loopVariables: Dict): Outcome {
  const { settings } = batch.run;
  const target = includeTarget(task.action, (raw) => view.templater.resolve(raw), settings.privateRoleVars);
  const key = JSON.stringify([position, target, loopVariables.size > 0 && digestOfValue('', loopVariables)]);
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
export function enterIncluded(visit: Visit, parts: readonly Outcome[]): void {
  const { batch, host, task, route, causes } = visit;
  const items = parts.flatMap(({ inclusion, item }): Item[] => {
    if (inclusion === undefined) return [];
    batch.inclusions.admit(inclusion);
    batch.run.stats.count(host.name, 'ok');
    const entered: Entered = { task, via: () => identifyInclude(task, batch.play, item), afterwards: visit.afterwards };
    const { ordinal, nodes } = inclusion;
    return [{ kind: 'included', ordinal, body: nodes, route: { includes: [...route.includes, entered], causes } }];
  });
  host.cursor.enter([...items, { kind: 'errand', run: () => visit.wrapUp() }]);
}

/** One line for each thing included, with all hosts that include it. */
export function announceIncluded(results: readonly (readonly [Visit, Outcome])[]): void {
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
