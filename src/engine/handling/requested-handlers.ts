import type { Handler } from '../../handlers/handler.js';
import { identifyHandler } from '../../handlers/identity.js';
import type { HandlerTable } from '../../handlers/table.js';
import type { Batch } from '../batch.js';
import { causeOfDebt } from '../durable/raising.js';
import { openJournalsOf } from '../durable/sweep.js';
import type { HostRun } from '../host-run.js';
import type { PreparedPlay } from '../play/prepared-play.js';

/** Whether a play has a handler for the name, or an include that may bring one. */
export function mayAnswer({ fullTable, outline }: PreparedPlay, name: string): boolean {
  return fullTable.answer(name).length > 0 || outline.closedIncludes.length > 0;
}

/** Queues what `--notify` names, and raises all debts of those handlers. */
export async function queueRequested(batch: Batch, host: HostRun): Promise<void> {
  const { run, prepared, play } = batch;
  const names = run.options.notify.filter((name) => mayAnswer(prepared, name));
  for (const name of names) host.queue.notify({ name, cause: { task: '--notify', taskId: undefined } });
  if (names.length === 0 || !batch.settings.isDurable) return;

  await openJournalsOf(batch, host, prepared.outline.tasks);
  for (const debt of run.journals.raisable(host.name)) {
    const isOwed = (handler: Handler): boolean => identifyHandler(handler, play).digest === debt.record.owed.digest;
    const reach = (table: HandlerTable): Handler[] => names.flatMap((name) => table.answer(name)).filter(isOwed);
    if (reach(prepared.fullTable).length === 0 && prepared.outline.closedIncludes.length === 0) continue;
    host.queue.notify({ name: debt.record.owed.name, cause: causeOfDebt(batch, debt, undefined), reach });
  }
}

/** For the end of a play, when every include has brought its handlers and every variable that they read is set. */
export async function queueEveryHandler(host: HostRun): Promise<void> {
  host.queue.notify({ name: '', cause: { task: '--exercise-handlers', taskId: undefined }, reach: reachable });
}

function reachable(table: HandlerTable): Handler[] {
  return table.handlers.filter((handler) => table.addressOf(handler) !== undefined);
}
