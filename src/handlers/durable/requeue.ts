import type { Cause } from '../cause.js';
import type { TaskEnd, TaskStep } from '../contract.js';
import type { ChangeLog } from '../firing.js';
import type { Handler } from '../handler.js';
import type { HandlerQueue } from '../queue.js';
import type { HandlerTable } from '../table.js';
import type { HostJournals } from './host-journals.js';
import { digestOfItem, identifyHandler, isSameOrigin } from './identity.js';
import type { Debt } from './journal.js';
import type { DebtRecord } from './records.js';
import type { WriteAhead } from './write-ahead.js';

/** A host's queue and its changes, which what is owed goes back into. */
export interface Queues {
  readonly queue: HandlerQueue<Cause>;
  readonly changes: ChangeLog;
}

/** What an earlier run left for a task. The task counts as having just made that change. */
export interface Owed {
  /** For the operator, one line each. */
  readonly notes: readonly string[];
  includes(item: TaskEnd): boolean;
}

/** Queues what earlier runs left for a task that has run and has not failed. */
export function requeue(
  journals: HostJournals,
  queues: Queues,
  step: TaskStep,
  end: TaskEnd,
  replaced: WriteAhead['replaced'],
): Owed | undefined {
  const { untaken } = journals;
  if (untaken.length + replaced.length === 0) return undefined;
  const origin = journals.originOf(step);
  const own = untaken.filter(({ record }) => isSameOrigin(record, origin));
  if (end.skip) {
    for (const debt of own) debt.left = { why: 'this run skipped that task', needsNotify: true };
    return undefined;
  }

  const ran = step.task.register && end.items?.filter(({ skip }) => !skip);
  const digests = new Set((ran || []).map(({ item = null }) => digestOfItem(origin.task, item)));
  const taken: DebtRecord[] = [];
  for (const { debt, earlier } of [...own.map((each) => ({ debt: each, earlier: [each] })), ...replaced]) {
    const { items } = debt.record;
    debt.itemsLeft = ran ? items?.filter((item) => !digests.has(item)) : undefined;
    if (debt.itemsLeft?.length) debt.left = { why: 'this run did not come to an item that changed', needsNotify: true };
    if (items && debt.itemsLeft?.length === items.length) continue;
    taken.push(...earlier.map(({ record }) => record));
    // A task that changed again has notified, and its new record stands for the earlier ones.
    if (!debt.isTaken || end.status !== 'changed')
      queueDebt(journals, queues, debt, { step, kind: 'owed', names: end.notifications });
  }
  return taken.length > 0 ? owedOf(journals.host.name, taken) : undefined;
}

export function owedOf(host: string, records: readonly DebtRecord[]): Owed {
  const note = ({ owed, since, by }: DebtRecord): string =>
    `  ${host} is owed "${owed.name}"${since ? ` since ${since}, from a run by ${by}` : ' from an earlier run'}: it is queued again`;
  return {
    notes: [...new Set(records.map(note))],
    includes: ({ item = null }) => records.some(({ task, items }) => items?.includes(digestOfItem(task, item)) ?? true),
  };
}

interface Occasion {
  /** The task that the host has come to, if it has. */
  readonly step?: TaskStep | undefined;
  readonly kind: Cause['kind'];
  /** What that task notifies. */
  readonly names?: readonly string[] | undefined;
}

export function queueDebt(
  { host }: HostJournals,
  { queue, changes }: Queues,
  debt: Debt,
  { step, kind, names = [] }: Occasion,
): void {
  const { owed, owedTo, task, via } = debt.record;
  debt.isTaken = true;
  if (owedTo === 'subscriber')
    return changes.note(task.name, { includes: step?.includes ?? [], debts: [debt], isEarlier: true });

  const { table, play } = host.batch;
  const isOwed = (handler: Handler): boolean => identifyHandler(handler, play).digest === owed.digest;
  const name = names.find((candidate) => table.answer(candidate).some(isOwed));
  const answering = name === undefined ? [] : table.answer(name);
  // Listeners that have run must not run again, and those that a later include brings have not.
  const reach = (grown: HandlerTable): Handler[] =>
    name === undefined
      ? grown.handlers.filter(isOwed).slice(-1)
      : grown.answer(name).filter((handler) => isOwed(handler) || !answering.includes(handler));
  const recorded = { origin: { task, via }, journal: debt.journal, debts: [debt] };
  queue.notify({
    name: name ?? owed.name,
    cause: { kind, task: step?.title ?? task.name, taskId: step?.id, recorded },
    reach,
  });
  step?.queued(name ?? owed.name);
}
