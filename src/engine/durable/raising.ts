import { attemptOr } from '../../errors/attempt.js';
import type { Handler } from '../../handlers/handler.js';
import { identifyHandler, identifyInclude, identifyTask, isSameOrigin, leadsTo } from '../../handlers/identity.js';
import type { Debt } from '../../handlers/journal/journal.js';
import { placeOf } from '../../handlers/subscriptions.js';
import type { HandlerTable } from '../../handlers/table.js';
import { dict } from '../../values/value.js';
import type { Batch } from '../batch.js';
import type { Cause } from '../handling/cause.js';
import type { Outcome } from '../task/outcome.js';
import type { Visit } from '../visit.js';
import { openJournalsOf } from './sweep.js';

/** Queues the debts of a task that has not failed, as if it had just changed. */
export function raiseDebts(visit: Visit, outcome: Outcome | undefined): void {
  const debts = ownDebts(visit);
  if (debts.length === 0) return;
  const names = outcome?.notifications ?? attemptOr([], () => visit.view.keywords.texts('notify'));
  for (const debt of debts) raise(visit, debt, names);
  const { register } = visit.task;
  if (register) visit.showAsChanged(register, outcome?.result ?? dict());
}

export function ownDebts(visit: Visit): Debt[] {
  const raisable = visit.batch.run.journals.raisable(visit.host.name);
  if (raisable.length === 0 || visit.task.scope.inHandlers) return [];
  const { origin } = visit;
  return raisable.filter(({ record }) => isSameOrigin(record, origin));
}

/** For a host that another has stood in for under `run_once`: an earlier run may have had it run the task itself. */
export async function passOver(visit: Visit): Promise<void> {
  if (!mayOwe(visit)) return;
  await visit.batch.run.journals.openIfPossible(visit.view);
  raiseDebts(visit, undefined);
}

export function mayOwe({ task, batch }: Visit): boolean {
  if (task.action.directive !== undefined) return false;
  return task.scope.keywords.has('notify') || batch.prepared.subscriptions.subscribersOf(task).length > 0;
}

/** Raises the debts of all tasks behind an include that is skipped, wholly or for some of its items. */
export async function raiseBehind(visit: Visit, outcome: Outcome): Promise<void> {
  const { batch, host, task } = visit;
  const skipped =
    outcome.status === 'skipped' ? [outcome] : (outcome.items ?? []).filter(({ status }) => status === 'skipped');
  if (skipped.length === 0 || task.scope.inHandlers) return;
  const behind = batch.prepared.outline.tasks.filter((outlined) =>
    [outlined.task, ...outlined.includes].some((other) => placeOf(other) === placeOf(task)),
  );
  await openJournalsOf(batch, host, behind);
  const raisable = batch.run.journals.raisable(host.name);
  if (raisable.length === 0) return;

  const ways = skipped.map(({ item }) => [...visit.origin.via, identifyInclude(task, batch.play, item)]);
  for (const debt of raisable.filter(({ record }) => ways.some((way) => leadsTo(way, record)))) {
    raise(visit, debt, []);
    const debtor = behind.find(
      (outlined) => identifyTask(outlined.task, batch.play).digest === debt.record.task.digest,
    );
    if (debtor?.task.register) visit.showAsChanged(debtor.task.register, dict());
  }
}

export function causeOfDebt({ run }: Batch, debt: Debt, taskId: number | undefined): Cause {
  const { task, via } = debt.record;
  const ledger = { origin: { task, via }, journal: debt.journal, debts: [debt], isReal: !run.options.check };
  return { task: task.name, taskId, ledger };
}

function raise({ batch, host, route, info }: Visit, debt: Debt, names: readonly string[]): void {
  const { owed, owedTo, task } = debt.record;
  batch.run.journals.claim([debt]);
  if (owedTo === 'subscriber')
    return host.changes.note(task.name, { includes: route.includes, debts: [debt], isRaised: true });

  const isOwed = (handler: Handler): boolean => identifyHandler(handler, batch.play).digest === owed.digest;
  const name = names.find((candidate) => batch.table.answer(candidate).some(isOwed));
  const answering = name === undefined ? [] : batch.table.answer(name);
  const creditor = answering.find(isOwed);
  // Listeners that have been paid must not run again, and those that a later include brings have not been.
  const reach = (table: HandlerTable): Handler[] =>
    name === undefined || creditor === undefined
      ? table.handlers.filter(isOwed).slice(-1)
      : table.answer(name).filter((handler) => handler === creditor || !answering.includes(handler));
  host.queue.notify({ name: name ?? owed.name, cause: causeOfDebt(batch, debt, info.id), reach });
  batch.run.emit({ kind: 'handler-queued', host: host.name, name: name ?? owed.name, task: info });
}
