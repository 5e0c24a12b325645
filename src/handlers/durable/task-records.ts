import type { Rider } from '../../host/pool.js';
import { isFailure, type ItemCall, type TaskEnd } from '../contract.js';
import type { Handler } from '../handler.js';
import { neverChanges } from '../notifiers.js';
import type { HostJournals } from './host-journals.js';
import type { Debt, Recorded } from './journal.js';
import { requeue, type Owed, type Queues } from './requeue.js';
import { Revision } from './revision.js';
import type { TaskHooks } from './task-hooks.js';
import { Tracking } from './tracking.js';
import { Triggers } from './triggers.js';
import type { Wiring } from './wiring.js';
import { WriteAhead, type Notifier } from './write-ahead.js';

/** Keeps a host's records in step with one task. */
export class TaskRecords {
  private readonly debts: WriteAhead | undefined;
  private readonly triggers: Triggers | undefined;
  private readonly tracking: Tracking | undefined;
  private readonly hooks: readonly TaskHooks[];

  constructor(
    private readonly journals: HostJournals,
    private readonly queues: Queues,
    private readonly notifier: Notifier,
    /** What the task itself is to clear, as a handler or a subscriber. */
    private readonly owed: () => readonly Debt[],
    wiring: () => Wiring,
  ) {
    const { step } = notifier;
    const { task } = step;
    const { run, batch } = journals.host;
    const isWalked = run.options.handlersOnly && !task.scope.inHandlers;
    const notifies = task.scope.keywords.has('notify') || batch.subscriptions.subscribersOf(task).length > 0;
    const mayOwe = batch.durability !== 'off' && notifies && !task.action.directive && !isWalked;
    const isTracked = batch.isTracked && !task.action.directive;
    this.debts = mayOwe ? new WriteAhead(journals, notifier) : undefined;
    this.triggers = task.triggers && new Triggers(journals, step);
    this.tracking =
      isTracked && mayOwe && !run.isPartial && !task.scope.inHandlers
        ? new Tracking(journals, step, queues.queue, wiring())
        : undefined;
    const revision = isTracked && task.register ? new Revision(journals, step, task.register) : undefined;
    this.hooks = [this.debts, this.triggers, revision, this.tracking].filter((hooks) => hooks !== undefined);
  }

  /** Under `track_handlers`: it queued a handler though it may have changed nothing. */
  get isFirstApplication(): boolean {
    return this.tracking?.hasQueued ?? false;
  }

  get subscribersDebts(): Debt[] {
    return this.debts?.subscribersDebts ?? [];
  }

  recordedFor(handlers: readonly Handler[]): Recorded | undefined {
    return this.debts?.recordedFor(handlers);
  }

  takeRiders(): Rider[] {
    return this.debts?.takeRiders() ?? [];
  }

  /** `undefined` for a task without `triggers`. */
  async isTriggered(call: ItemCall): Promise<boolean | undefined> {
    return call.triggers && this.triggers?.differ(call, call.triggers);
  }

  /** The module's plan cannot tell what `changed_when` will say, nor that a fired task counts as changed. */
  async beforeItem(call: ItemCall): Promise<void> {
    const { step, isFired } = this.notifier;
    const isUnforeseeable = isFired || (step.task.changedWhen.length > 0 && !neverChanges(step.task));
    if (isUnforeseeable) for (const hooks of this.hooks) if (hooks !== this.triggers) await hooks.beforeChange?.(call);
  }

  async beforeChange(call: ItemCall): Promise<void> {
    for (const hooks of this.hooks) await hooks.beforeChange?.(call);
    if (call.reboots) await this.beforeReboot(call);
  }

  async afterItem(call: ItemCall, end: TaskEnd): Promise<void> {
    for (const hooks of this.hooks) await hooks.afterItem?.(call, end);
  }

  async afterTask(end: TaskEnd): Promise<void> {
    for (const hooks of this.hooks) await hooks.afterTask?.(end);
  }

  requeue(end: TaskEnd): Owed | undefined {
    const { journals, queues, debts } = this;
    const { step } = this.notifier;
    const { batch, run } = journals.host;
    const isTask = !step.task.scope.inHandlers && !step.task.action.directive;
    if (!isTask || batch.durability === 'off' || run.options.handlersOnly || isFailure(end)) return undefined;
    return requeue(journals, queues, step, end, debts?.replaced ?? []);
  }

  /** For a host that another stands in for under `run_once`: an earlier run may have had it run the task itself. */
  async beforePassingOver(): Promise<void> {
    if (this.debts) await this.journals.readFor([this.notifier.step.task], { mayLogIn: this.journals.isRequired });
  }

  /** A reboot can cut off the run that began it. Its records say so beforehand, and the next boot clears them. */
  private async beforeReboot(call: ItemCall): Promise<void> {
    const { machineKey } = call.destination().target;
    const debts = this.owed().filter(({ journal }) => journal.destination.target.machineKey === machineKey);
    for (const journal of new Set(debts.map((debt) => debt.journal))) {
      const own = debts.filter((debt) => debt.journal === journal);
      await journal.markRebooting(own).catch((error: unknown) => this.journals.excuse(error));
    }
  }
}
