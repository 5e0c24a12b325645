import type { TaskStep } from '../contract.js';
import type { Handler } from '../handler.js';
import type { HostJournals } from './host-journals.js';
import { identifyHandler, isSameOrigin, isSameWay } from './identity.js';
import type { Debt } from './journal.js';
import type { Placement } from './placement.js';
import { owedOf, queueDebt, type Owed, type Queues } from './requeue.js';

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
    const { journals, names } = this;
    const { name, batch } = journals.host;
    await journals.readFor(journals.placingTasks, { mayLogIn: true });
    const requested = names.flatMap((each) => batch.fullTable.answer(each)).map((handler) => this.digestOf(handler));
    const mayBeIncluded = (handler: string): boolean =>
      batch.outline.closedIncludes.length > 0 && names.includes(handler);
    this.waiting = [...journals.untaken, ...journals.run.adoptableNear(name)].filter((debt) => {
      const { owed, owedTo } = debt.record;
      const isNamed = owedTo === 'handler' && (requested.includes(owed.digest) || mayBeIncluded(owed.name));
      return isNamed && this.placementOf(debt).plays.some(({ play }) => play === batch.play);
    });
    for (const { record } of this.waiting) this.digests.add(record.owed.digest);
  }

  /** Whether records say what the handler is to run for. */
  covers(handler: Handler): boolean {
    return this.digests.size > 0 && this.digests.has(this.digestOf(handler));
  }

  /** At the start of the play's tasks: those whose task is gone. */
  queueStray(): void {
    this.queue(
      (debt) => !this.placementOf(debt).hasTask && !this.placementOf(debt).isIncluded && this.isForThisPlay(debt),
    );
  }

  /** A record whose task is gone waits only for the include that led there. */
  queueAt(step: TaskStep): Owed | undefined {
    if (this.waiting.length === 0) return undefined;
    const origin = this.journals.originOf(step);
    const isStray = (debt: Debt): boolean => !this.placementOf(debt).hasTask && debt.record.via.length > 0;
    this.queue((debt) => isStray(debt) && isSameWay(debt.record, origin));
    const records = this.queue(({ record }) => isSameOrigin(record, origin), step).map(({ record }) => record);
    return records.length > 0 ? owedOf(this.journals.host.name, records) : undefined;
  }

  /** Before the last flush: those whose task was left out. Gives the names under which those tasks would register. */
  queueRest(): string[] {
    const queued = this.queue((debt) => !this.placementOf(debt).hasTwins && this.isForThisPlay(debt));
    return queued.flatMap((debt) => this.placementOf(debt).task?.register ?? []);
  }

  /** Where several plays could be meant and all run the handler, it is owed until the last has. */
  private isForThisPlay(debt: Debt): boolean {
    const { run, batch } = this.journals.host;
    return run.options.notifyPlay !== undefined || this.placementOf(debt).plays.at(-1)?.play === batch.play;
  }

  private queue(isDue: (debt: Debt) => boolean, step?: TaskStep): Debt[] {
    const due = this.waiting.filter((debt) => !debt.isTaken && debt.journal.has(debt) && isDue(debt));
    for (const debt of due) queueDebt(this.journals, this.queues, debt, { step, kind: 'requested' });
    return due;
  }

  private placementOf({ record }: Debt): Placement {
    return this.journals.run.placements.of(record);
  }

  private digestOf(handler: Handler): string {
    return identifyHandler(handler, this.journals.host.batch.play).digest;
  }
}
