import type { Cause } from '../cause.js';
import type { Handler } from '../handler.js';
import type { Delivery, HandlerQueue } from '../queue.js';
import { namesSetBy, readsResultOf } from '../results.js';
import type { HostJournals } from './host-journals.js';
import { identifyHandler } from './identity.js';
import type { Debt } from './journal.js';
import type { NeededHandler } from './records.js';

/** A handler that has succeeded, or that its `when` has skipped for good. */
export interface Finished {
  readonly handler: Handler;
  readonly causes: readonly Cause[];
  readonly hasChanged: boolean;
}

export function debtsOf({ host }: HostJournals, handler: Handler, causes: readonly Cause[]): Debt[] {
  const debts = causes.flatMap(({ recorded }) => recorded?.debts ?? []);
  if (debts.length === 0) return [];
  const { digest } = identifyHandler(handler, host.batch.play);
  return [...new Set(debts)].filter((debt) => debt.record.owed.digest === digest && debt.journal.has(debt));
}

/** Clears what a handler was owed. Those that are still due and read its result learn that they need it. */
export async function clearHandler(
  journals: HostJournals,
  queue: HandlerQueue<Cause>,
  finished: Finished,
): Promise<void> {
  const { handler, causes, hasChanged } = finished;
  const own = debtsOf(journals, handler, causes);
  if (own.length === 0 && namesSetBy(handler, journals.host).length === 0) return;
  const due = Array.from(queue.dueHandlers, ([other, why]) => ({ other, debts: debtsOf(journals, other, why) }));
  const readers = due.filter(({ other, debts }) => debts.length > 0 && readsResultOf(other, handler, journals.host));
  const write = readers.flatMap(({ debts }) => debts);
  for (const debt of write) {
    const needed = { digest: identifyHandler(handler, journals.host.batch.play).digest, changed: hasChanged };
    const needs = [...(debt.record.needs ?? []), ...own.flatMap(({ record }) => record.needs ?? []), needed];
    debt.record = { ...debt.record, needs: distinctNeeds(needs) };
  }
  // Listeners without a name, of a role that is used twice, share a record.
  await clear(
    journals,
    own.filter((debt) => !due.some(({ debts }) => debts.includes(debt))),
    write,
  );
}

/** Removes records, but for the items that this run did not come to. */
export async function clear(
  journals: HostJournals,
  debts: readonly Debt[],
  write: readonly Debt[] = [],
): Promise<void> {
  const kept = debts.filter(({ itemsLeft }) => itemsLeft?.length);
  for (const debt of kept) debt.record = { ...debt.record, items: debt.itemsLeft };
  await journals.update({ write: [...write, ...kept], remove: debts.filter((debt) => !kept.includes(debt)) });
}

export function distinctNeeds(needs: readonly NeededHandler[]): NeededHandler[] {
  const changed = (digest: string): boolean => needs.some((need) => need.digest === digest && need.changed);
  return [...new Set(needs.map(({ digest }) => digest))].map((digest) => ({ digest, changed: changed(digest) }));
}

/** A handler that finished in an earlier run runs again where an owed one reads its result. */
export function queueNeeded(
  { host }: HostJournals,
  queue: HandlerQueue<Cause>,
  deliveries: readonly Delivery<Cause>[],
): void {
  const { table, play } = host.batch;
  for (const { cause } of deliveries) {
    for (const { digest, changed } of cause.recorded?.debts.flatMap(({ record }) => record.needs ?? []) ?? []) {
      const needed = table.handlers.findLast((handler) => identifyHandler(handler, play).digest === digest);
      if (needed) queue.makeDue(needed, { ...cause, kind: 'owed', changedEarlier: changed });
    }
  }
}

/** A role that was included since a record was written may have brought another listener, or shadowed the handler. */
export async function alignRecords(journals: HostJournals, deliveries: readonly Delivery<Cause>[]): Promise<void> {
  for (const {
    cause: { recorded },
    handlers,
  } of deliveries) {
    const [model] = recorded?.debts ?? [];
    if (recorded === undefined || model === undefined) continue;
    const answering = handlers.map((handler) => identifyHandler(handler, journals.host.batch.play));
    const { since, by, items, delegated } = model.record;
    const write = answering
      .filter(({ digest }) => !recorded.debts.some(({ record }) => record.owed.digest === digest))
      .map((owed) =>
        recorded.journal.newDebt(model.host, {
          owedTo: 'handler',
          owed,
          ...recorded.origin,
          since,
          by,
          items,
          delegated,
        }),
      );
    const remove = recorded.debts.filter(
      ({ record }) => !answering.some(({ digest }) => digest === record.owed.digest),
    );
    await journals.update({ write, remove });
    recorded.debts = [...recorded.debts, ...write].filter((debt) => debt.journal.has(debt));
  }
}
