import type { TaskEnd, TaskStep } from '../contract.js';
import type { Handler } from '../handler.js';
import type { HandlerTable } from '../table.js';
import type { HostJournals } from './host-journals.js';
import { identifyHandler, isSameOrigin } from './identity.js';
import type { Debt } from './journal.js';
import { owedOf, queueDebt, type Owed, type Queues } from './requeue.js';
import { belongsTo } from './twins.js';

/**
 * The records of the handlers that `--notify` names. Each waits until the host comes to its task, run or skipped, so
 * that the handler runs at that task's flush, for that use of its role and with that task's variables.
 */
export class RequestedDebts {
  private waiting: Debt[] = [];
  private readonly digests = new Set<string>();

  constructor(
    private readonly journals: HostJournals,
    private readonly queues: Queues,
    private readonly names: readonly string[],
  ) {}

  async find(): Promise<void> {
    const { journals } = this;
    const { name, batch } = journals.host;
    await journals.readFor(journals.placingTasks, { mayLogIn: true });
    const orphans = journals.run.journals.orphansNear(name).filter(({ record }) => belongsTo(record, batch));
    const requested = this.digestsIn(batch.fullTable);
    this.waiting = [...journals.untaken, ...orphans.filter(({ isOpen, isTaken }) => !isOpen && !isTaken)].filter(
      ({ record: { owed, owedTo } }) =>
        owedTo === 'handler' && (requested.includes(owed.digest) || this.mayBeIncluded(owed.name)),
    );
    for (const debt of this.waiting) {
      debt.isTaken = true;
      this.digests.add(debt.record.owed.digest);
    }
  }

  /** Whether records say what the handler is to run for. */
  covers(handler: Handler): boolean {
    return this.digests.size > 0 && this.digests.has(identifyHandler(handler, this.journals.host.batch.play).digest);
  }

  /** At the start of the play's tasks: those whose task is gone. */
  queueStray(): void {
    this.queue(({ record }) => !belongsTo(record, this.journals.host.batch));
  }

  queueAt(step: TaskStep, end: TaskEnd): Owed | undefined {
    if (this.waiting.length === 0) return undefined;
    const origin = this.journals.originOf(step);
    const records = this.queue(({ record }) => isSameOrigin(record, origin), step).map(({ record }) => record);
    if (records.length === 0) return undefined;
    const owed = owedOf(this.journals.host.name, records);
    return end.items?.some(owed.includes) === false ? { ...owed, includes: () => true } : owed;
  }

  /** Before the last flush: those whose task was left out, unless the handler that is there may be a twin's. */
  queueRest(): void {
    this.queue(
      ({ record: { owed, via } }) =>
        !owed.owner.startsWith('role') || via.every(({ item, telling }) => !item && !telling?.length),
    );
  }

  private queue(isDue: (debt: Debt) => boolean, step?: TaskStep): Debt[] {
    const due = this.waiting.filter(isDue);
    this.waiting = this.waiting.filter((debt) => !due.includes(debt));
    for (const debt of due) queueDebt(this.journals, this.queues, debt, { step, kind: 'requested' });
    return due;
  }

  private digestsIn(table: HandlerTable): string[] {
    const { play } = this.journals.host.batch;
    return this.names.flatMap((name) => table.answer(name)).map((handler) => identifyHandler(handler, play).digest);
  }

  private mayBeIncluded(handler: string): boolean {
    return this.journals.host.batch.outline.closedIncludes.length > 0 && this.names.includes(handler);
  }
}
