import type { Rider } from '../../host/pool.js';
import type { Cause } from '../cause.js';
import type { Destination, HostContext, Skip, TaskEnd, TaskStep } from '../contract.js';
import type { Handler } from '../handler.js';
import type { Delivery } from '../queue.js';
import { readsResultOf } from '../results.js';
import { alignRecords, clear, clearHandler, debtsOf, queueNeeded, type Finished } from './clearing.js';
import { HostJournals, type RunRecords } from './host-journals.js';
import { identifyHandler, identifyTask } from './identity.js';
import type { Debt } from './journal.js';
import type { NeededHandler } from './records.js';
import { RequestedDebts } from './requested.js';
import type { Queues } from './requeue.js';
import { isLasting, isLastingForItem } from './skipped.js';
import { TaskRecords } from './task-records.js';
import type { Wiring } from './wiring.js';

/** A handler that a host is at, or inside. */
export interface RunningHandler extends Finished {
  hasChanged: boolean;
  /** A condition that skipped it, one of its items or a task that it includes, and that may hold in a later run. */
  passingSkip: Skip | undefined;
}

/** Durable handlers, for one host in one batch. The handler rules reach records only through here. */
export class HostRecords {
  readonly requested: RequestedDebts;
  private readonly journals: HostJournals;
  private readonly resultsOfFlush = new Set<string>();

  constructor(
    private readonly host: HostContext,
    run: RunRecords,
    private readonly queues: Queues,
    private readonly wiring: () => Wiring,
    requestedNames: readonly string[],
  ) {
    this.journals = new HostJournals(host, run);
    this.requested = new RequestedDebts(this.journals, queues, requestedNames);
  }

  get isOn(): boolean {
    return this.host.batch.durability !== 'off';
  }

  /** What travels in front of a task's request, so that reading the records costs no round trip. */
  readAlong(destination: Destination): Rider[] {
    return this.isOn ? this.journals.run.journals.readAlong(this.host.name, destination) : [];
  }

  /** `undefined` unless the task subscribes and has been fired. Else its records, which may be none. */
  firingOf({ task, includes }: Pick<TaskStep, 'task' | 'includes'>): Debt[] | undefined {
    const { subscriptions, play } = this.host.batch;
    if (task.subscribe === undefined) return undefined;
    return this.queues.changes.firing(subscriptions.sourcesOf(task), includes, () => identifyTask(task, play).digest);
  }

  beforeTask(step: TaskStep, running: RunningHandler | undefined, firing: readonly Debt[] | undefined): TaskRecords {
    const { journals, host } = this;
    const neededBy = (other: Handler): NeededHandler[] =>
      running && readsResultOf(other, running.handler, host)
        ? [{ digest: identifyHandler(running.handler, host.batch.play).digest, changed: true }]
        : [];
    const isHandler = running?.handler.task === step.task;
    const owed = (): Debt[] => [
      ...(firing ?? []),
      ...(isHandler ? debtsOf(journals, running.handler, running.causes) : []),
    ];
    if (running && step.task.register) this.resultsOfFlush.add(step.task.register);
    const notifier = { step, causes: running?.causes ?? [], isFired: firing !== undefined, neededBy };
    return new TaskRecords(journals, this.queues, notifier, owed, this.wiring);
  }

  async beforeFlush(deliveries: readonly Delivery<Cause>[]): Promise<void> {
    this.resultsOfFlush.clear();
    queueNeeded(this.journals, this.queues.queue, deliveries);
    if (!this.host.run.options.check) await alignRecords(this.journals, deliveries);
  }

  /** The skip, of a task or one of its items, that leaves the handler owed. One that this run notified is cleared by any. */
  passingSkipOf({ skip, items = [] }: TaskEnd, { handler, causes }: RunningHandler): Skip | undefined {
    const skips = skip ? [skip] : items.flatMap((item) => item.skip ?? []);
    if (skips.length === 0 || causes.some(({ kind }) => kind === 'notified')) return undefined;
    if (debtsOf(this.journals, handler, causes).length === 0) return undefined;
    return skips.find((each) => !(skip ? isLasting(each, this.resultsOfFlush) : isLastingForItem(each)));
  }

  /** Gives the records of earlier runs that it clears. */
  async afterHandler(running: RunningHandler): Promise<Debt[]> {
    const { journals } = this;
    const { handler, causes, hasChanged, passingSkip } = running;
    const debts = debtsOf(journals, handler, causes);
    if (passingSkip && !hasChanged) return leaveOwed(debts, passingSkip);
    for (const { afterHandler } of causes) if (afterHandler) await journals.tolerating(afterHandler);
    await clearHandler(journals, this.queues.queue, running);
    return causes.some(({ kind }) => kind === 'notified') ? [] : debts;
  }

  async afterSubscriber(firing: readonly Debt[], skip: Skip | undefined): Promise<void> {
    const isEarlier = firing.every(({ record }) => record.run !== this.host.run.pool.token);
    if (skip && isEarlier && firing.length > 0 && !isLasting(skip, new Set())) leaveOwed(firing, skip);
    else await clear(this.journals, firing);
  }

  /** For a host that can still be reached. */
  async endBatch({ wentAllTheWay }: { wentAllTheWay: boolean }): Promise<void> {
    const { journals, host } = this;
    if (!this.isOn) return;
    await journals.readFor(journals.placingTasks, { mayLogIn: journals.isRequired });
    for (const debt of journals.run.journals.owedTo(host.name)) debt.isInReach ||= this.hasOnlyHandlerOf(debt);
    if (host.run.options.check) return;
    const ofHost = journals.run.journals.of(host.name).flatMap((journal) => journal.debtsOf(host.name));
    const rebooted = ofHost.filter(({ journal, record }) => journal.hasBootedSince(record.boot));
    // A subscriber that this run fired and did not come to, though nothing stood in the way, was not meant for the host.
    const isOwn = ({ record }: Debt): boolean => record.run === host.run.pool.token;
    const passedBy = wentAllTheWay && !host.run.isPartial ? this.queues.changes.debts.filter(isOwn) : [];
    await journals.update({ remove: [...rebooted, ...passedBy] });
  }

  /** Reads, for `--list-owed`, every journal that the play could use. Gives what went wrong. */
  async survey(): Promise<Error[]> {
    const { batch } = this.host;
    const found = await this.journals.readFor([batch.play.gatherFacts, ...this.journals.placingTasks], {
      mayLogIn: true,
    });
    return found.filter((each) => each instanceof Error);
  }

  private hasOnlyHandlerOf({ record }: Debt): boolean {
    const { table, play } = this.host.batch;
    if (record.via.length === 0 || this.journals.run.placements.of(record).hasTwins) return false;
    return table.handlers.some((handler) => identifyHandler(handler, play).digest === record.owed.digest);
  }
}

function leaveOwed(debts: readonly Debt[], { condition }: Skip): [] {
  const why = `this run skipped it because of "${condition}"; a run in which that holds runs it, and --forget-owed clears it`;
  for (const debt of debts) debt.left = { why, remedy: 'none' };
  return [];
}
