import { attemptOr } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import type { Handler } from '../../handlers/handler.js';
import { identifyHandler } from '../../handlers/identity.js';
import type { Debt } from '../../handlers/journal/journal.js';
import type { Delivery } from '../../handlers/queue.js';
import { UnreachableError } from '../../host/errors.js';
import type { Batch } from '../batch.js';
import type { Cause } from '../handling/cause.js';
import type { Run } from '../run.js';
import type { Visit } from '../visit.js';

/** Settles what a handler was owed, once it has succeeded or its `when` has skipped it. */
export async function payHandler(visit: Visit, handler: Handler): Promise<void> {
  if (isRehearsal(visit)) return;
  const { run } = visit.batch;
  for (const { afterHandler } of visit.causes) if (afterHandler) await tolerate(run, afterHandler);
  await strike(run, debtsOf(visit, handler));
}

/** Inside an include that loops, a subscriber has yet to run for the other items. */
export async function payFiring(visit: Visit): Promise<void> {
  if (isRehearsal(visit)) return;
  const pay = (): Promise<void> => strike(visit.batch.run, visit.firing ?? []);
  const looping = visit.route.includes.find(({ task }) => task.loop !== undefined);
  if (looping) looping.afterwards.push(pay);
  else await pay();
}

export function debtsOf({ batch, causes }: Visit, handler: Handler): Debt[] {
  const { digest } = identifyHandler(handler, batch.play);
  return causes.flatMap(({ ledger }) => ledger?.debts ?? []).filter(({ record }) => record.owed.digest === digest);
}

/** A role that was included since a debt was written may have brought another listener, or shadowed the handler. */
export async function alignDebts({ run, play }: Batch, deliveries: readonly Delivery<Cause>[]): Promise<void> {
  for (const { cause, handlers } of deliveries) {
    const { ledger } = cause;
    if (!ledger?.isReal) continue;
    const answering = handlers.map((handler) => identifyHandler(handler, play));
    const unrecorded = answering.filter(
      ({ digest }) => !ledger.debts.some(({ record }) => record.owed.digest === digest),
    );
    const replaced = ledger.debts.filter(
      ({ record }) => !answering.some(({ digest }) => digest === record.owed.digest),
    );
    await tolerate(run, async () => {
      const added = await ledger.journal.owe(unrecorded.map((owed) => ({ owedTo: 'handler', owed, ...ledger.origin })));
      run.journals.claim(added);
      ledger.debts = [...ledger.debts.filter((debt) => !replaced.includes(debt)), ...added];
      await strike(run, replaced);
    });
  }
}

/** Takes debts off their hosts. One that cannot be taken off stays owed, which at worst runs a handler once more. */
export async function strike(run: Run, debts: readonly Debt[]): Promise<void> {
  for (const journal of new Set(debts.map((debt) => debt.journal))) {
    await tolerate(run, () => journal.strike(debts.filter((debt) => debt.journal === journal)));
  }
}

/** For work on a journal after the host has been changed, when failing the task would only lose its handlers. */
export async function tolerate(run: Run, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof UserError || error instanceof UnreachableError)) throw error;
    run.services.warn(`a journal could not be brought up to date: ${error.message}`);
  }
}

export function isRehearsal(visit: Visit): boolean {
  return attemptOr(visit.batch.run.options.check, () => visit.view.checkMode);
}
