import type { Cause } from '../cause.js';
import type { TaskEnd, TaskStep } from '../contract.js';
import type { ChangeLog } from '../firing.js';
import type { Handler } from '../handler.js';
import type { HandlerQueue } from '../queue.js';
import { isReadByTasks } from '../results.js';
import type { HandlerTable } from '../table.js';
import type { HostJournals } from './host-journals.js';
import { digestOfItem, identifyHandler, identifyTask, isSameOrigin, isSameWay } from './identity.js';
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
  for (const debt of untaken) debt.isInReach ||= debt.record.via.length > 0 && isSameWay(debt.record, origin);
  const own = untaken.filter(({ record }) => isSameOrigin(record, origin));
  if (end.skip) {
    for (const debt of own) debt.left = { why: 'this run skipped that task', remedy: 'notify' };
    return undefined;
  }

  const taken: DebtRecord[] = [];
  for (const { debt, earlier } of [...own.map((each) => ({ debt: each, earlier: [each] })), ...replaced]) {
    const successor = successorOf(journals, debt, step, end);
    if (successor === 'unknown') {
      const why = `it was renamed or removed; --notify runs what has taken its place, and --forget-owed clears it`;
      debt.left = { why, remedy: 'none' };
    }
    if (successor === 'unknown' || !takeItems(debt, step, end)) continue;
    taken.push(...earlier.map(({ record }) => record));
    // A task that changed again has notified, and its new record stands for the earlier ones.
    if (debt.isTaken && end.status === 'changed') continue;
    queueDebt(journals, queues, debt, { step, kind: 'owed', names: end.notifications, successor });
    if (journals.host.run.options.check && isReadByTasks(step.task, journals.host)) {
      debt.left = { why: 'a run without --check runs it, after the tasks that depend on that one', remedy: 'retry' };
    }
  }
  return taken.length > 0 ? owedOf(journals.host.name, taken) : undefined;
}

/** For a handler that is gone: the one that the task notifies now, if that leaves no doubt. */
function successorOf(
  { host: { batch } }: HostJournals,
  { record }: Debt,
  step: TaskStep,
  end: TaskEnd,
): Handler | 'unknown' | undefined {
  const { play, table, fullTable, outline, subscriptions } = batch;
  const existing = [
    ...[...table.handlers, ...fullTable.handlers].map((handler) => identifyHandler(handler, play)),
    ...subscriptions.subscribersOf(step.task).map((task) => identifyTask(task, play)),
  ];
  if (existing.some(({ digest }) => digest === record.owed.digest)) return undefined;
  const [notified, other] = new Set(end.notifications?.flatMap((name) => table.answer(name)));
  if (notified && !other && record.owedTo === 'handler') return notified;
  return outline.closedIncludes.length > 0 ? undefined : 'unknown';
}

/** Notes the owed items that the loop did not run. Gives whether it ran any. */
function takeItems(debt: Debt, { task }: TaskStep, end: TaskEnd): boolean {
  const { items } = debt.record;
  if (items === undefined || end.items === undefined || task.register === undefined) return true;
  const isSkipped = new Map(
    end.items.map(({ item = null, skip }) => [digestOfItem(debt.record.task, item), skip !== undefined]),
  );
  debt.itemsLeft = items.filter((item) => isSkipped.get(item) !== false);
  if (debt.itemsLeft.some((item) => isSkipped.has(item))) {
    debt.left = { why: 'this run skipped an item that changed', remedy: 'notify' };
  } else if (debt.itemsLeft.length > 0) {
    debt.left = { why: 'an item that changed was since edited or removed; --forget-owed clears it', remedy: 'none' };
  }
  return debt.itemsLeft.length < items.length;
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
  /** Runs in place of a handler that is gone. */
  readonly successor?: Handler | undefined;
}

export function queueDebt(
  { host }: HostJournals,
  { queue, changes }: Queues,
  debt: Debt,
  { step, kind, names = [], successor }: Occasion,
): void {
  const { owed, owedTo, task, via } = debt.record;
  debt.isTaken = true;
  if (owedTo === 'subscriber')
    return changes.note(task.name, { includes: step?.includes ?? [], debts: [debt], isEarlier: true });

  const { table, play } = host.batch;
  const isOwed = (handler: Handler): boolean =>
    handler === successor || identifyHandler(handler, play).digest === owed.digest;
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
