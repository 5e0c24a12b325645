import { UserError } from '../errors/user-error.js';
import type { Rider } from '../host/pool.js';
import { builtinName } from '../playbook/action.js';
import { writtenName } from '../playbook/selection.js';
import type { Dict } from '../values/value.js';
import type { Cause } from './cause.js';
import { isFailure, type HostContext, type ItemCall, type TaskEnd, type TaskStep } from './contract.js';
import type { HostRecords, RunningHandler } from './durable/host-records.js';
import type { Owed, Queues } from './durable/requeue.js';
import type { TaskRecords } from './durable/task-records.js';
import { unansweredHint, unansweredMessage } from './findings.js';
import type { Change } from './firing.js';
import type { HandlerReport } from './report.js';
import { asChanged } from './results.js';

/** What a task finds of its host's handlers. */
interface HostState extends Queues {
  readonly host: HostContext;
  readonly records: HostRecords;
  readonly report: HandlerReport;
  readonly shownResults: Map<string, Dict>;
  readonly requestedNames: readonly string[];
}

/** A task's result for later tasks, and what to tell the operator about it. */
export interface Registered {
  readonly result: Dict;
  readonly notes: readonly string[];
}

export const UNFIRED = 'No task that it subscribes to has changed';

/** The handler rules for one task on one host. The engine calls each method at its moment. */
export class TaskHandlers {
  private readonly firing: Change['debts'] | undefined;
  private readonly records: TaskRecords;

  constructor(
    private readonly state: HostState,
    private readonly step: TaskStep,
    /** The handler that the task is, or that includes it. */
    readonly running: RunningHandler | undefined,
  ) {
    this.firing = state.records.firingOf(step);
    this.records = state.records.beforeTask(step, running, this.firing);
  }

  get isFired(): boolean {
    return this.firing !== undefined;
  }

  /** It subscribes, and none of its sources has changed. */
  get waitsForFiring(): boolean {
    return this.step.task.subscribe !== undefined && !this.isFired;
  }

  /** Gives why the item is skipped, if `triggers` or `subscribe` skip it. */
  async beforeItem(call: ItemCall, isAction: () => boolean): Promise<string | undefined> {
    const isTriggered = await this.records.isTriggered(call);
    const skip = isTriggered === false && !this.isFired ? 'Its triggers have not changed' : undefined;
    const reason = skip ?? (this.waitsForFiring && !isTriggered && isAction() ? UNFIRED : undefined);
    await (reason === undefined ? this.records.beforeItem(call) : this.records.beforePassingOver());
    return reason;
  }

  /** What is to travel in front of the task's next request. */
  takeRiders(): Rider[] {
    return this.records.takeRiders();
  }

  /** Between a module's plan and its first change. If it throws, nothing is changed. */
  beforeChange(call: ItemCall): Promise<void> {
    return this.records.beforeChange(call);
  }

  afterItem(call: ItemCall, end: TaskEnd): Promise<void> {
    return this.records.afterItem(call, end);
  }

  /** A fault here fails the task. */
  afterTask(end: TaskEnd): Promise<void> {
    return this.records.afterTask(end);
  }

  /** Queues what the task notifies and what it is still owed. A name that nothing answers may end the run. */
  notify(end: TaskEnd): Registered {
    const { running, state, step } = this;
    if (running) running.hasChanged ||= end.status === 'changed';
    this.noteSkip(end);
    const registered = this.takeUpOwed(end);
    if (state.host.run.options.handlersOnly && !step.task.scope.inHandlers) return registered;
    if (this.firesSubscribers(end)) this.noteChange();
    // What the finished items of an interrupted loop have changed must show among the dropped handlers.
    if (end.status === 'changed' || (end.isInterrupted && end.result.get('changed') === true)) this.queueNotified(end);
    return registered;
  }

  /** For a host that another has stood in for under `run_once`. */
  async passOver(end: TaskEnd): Promise<Registered> {
    this.noteSkip(end);
    await this.records.beforePassingOver();
    return this.takeUpOwed(end);
  }

  /** When the task has not failed, and for an include, when nothing that it included has. */
  async afterSuccess(end: TaskEnd, { checkMode }: { checkMode: boolean }): Promise<void> {
    const { state, step, running, firing } = this;
    const { check, handlersOnly } = state.host.run.options;
    const clears = !(checkMode && (check || (handlersOnly && !running)));
    if (firing && clears) {
      const clear = (): Promise<void> => state.records.afterSubscriber(firing, end.skip);
      // Inside an include that loops, a subscriber has yet to run for the other items.
      const looping = step.includes.find(({ task }) => task.loop !== undefined);
      if (looping) looping.afterwards.push(clear);
      else await clear();
    }
    if (running?.handler.task !== step.task) return;
    const { handler, causes, passingSkip } = running;
    const skip = end.skip ?? passingSkip;
    state.queue.finish(handler);
    state.report.note(state.host.name, handler, causes, end.skip ? 'skipped' : 'ran');
    const cleared = clears ? await state.records.afterHandler(running) : [];
    for (const {
      record: { task, since, by },
    } of skip ? cleared : []) {
      const why = `"${skip?.condition}" does not hold there${end.skip ? '' : ', and the rest of it ran'}, so it is cleared`;
      state.report.noteCleared({
        host: state.host.name,
        handler: handler.title,
        task: task.name,
        why,
        isOwed: false,
        since,
        by,
      });
    }
  }

  /** Inside a handler's include, a guard that is skipped leaves nothing undone. */
  private noteSkip(end: TaskEnd): void {
    const { running, step } = this;
    if (running === undefined) return;
    const isGuard = running.handler.task !== step.task && /^(fail|assert)$/.test(builtinName(step.task.action.name));
    if (!isGuard) running.passingSkip ??= this.state.records.passingSkipOf(end, running);
  }

  /** A task that was fired fires others whether or not it reports a change, so that chains hold. */
  private firesSubscribers(end: TaskEnd): boolean {
    return end.status === 'changed' || (this.isFired && end.status === 'ok');
  }

  private noteChange(): void {
    const { task, includes } = this.step;
    const name = writtenName(task);
    if (name === undefined || task.scope.inHandlers) return;
    this.state.changes.note(name, { includes, debts: this.records.subscribersDebts, isEarlier: false });
  }

  private queueNotified({ notifications = [] }: TaskEnd): void {
    const { step, running } = this;
    const {
      queue,
      host: {
        run,
        batch: { table },
      },
    } = this.state;
    // What an owed handler notifies was owed by the same earlier run.
    const isEarlier = running?.causes.every(({ kind }) => kind === 'owed') ?? false;
    const unanswered = notifications.filter((name) => table.answer(name).length === 0);
    for (const name of notifications.filter((known) => !unanswered.includes(known))) {
      const handlers = table.answer(name);
      const recorded = this.records.recordedFor(handlers);
      const cause: Cause = { kind: isEarlier ? 'owed' : 'notified', task: step.title, taskId: step.id, recorded };
      if (step.task.scope.inHandlers) for (const handler of handlers) queue.makeDue(handler, cause);
      else queue.notify({ name, cause });
      step.queued(name);
    }
    for (const name of unanswered) {
      const details = { position: step.task.scope.keywords.get('notify')?.position, hint: unansweredHint(name, table) };
      if (run.errorOnMissingHandler) throw new UserError(unansweredMessage(name), details);
      run.warn(unansweredMessage(name), details.position);
    }
  }

  /** Queues what earlier runs left for the task, and decides who sees its result as changed. */
  private takeUpOwed(end: TaskEnd): Registered {
    const { state, step, running } = this;
    const { register, scope } = step.task;
    const { handlersOnly } = state.host.run.options;
    const requested = isFailure(end) || scope.inHandlers ? undefined : state.records.requested.queueAt(step);
    const owed = [this.records.requeue(end), requested].filter((each): each is Owed => each !== undefined);
    const notes = owed.flatMap((each) => each.notes);
    if (register === undefined || isFailure(end)) return { result: end.result, notes };

    // What check mode predicts under --handlers-only has not happened.
    const changesNow = (item: TaskEnd): boolean => item.status === 'changed' && !(handlersOnly && !scope.inHandlers);
    if (owed.length > 0) {
      const result = asChanged(end, (item) => changesNow(item) || owed.some((each) => each.includes(item)));
      if (!end.skip) return { result, notes };
      state.shownResults.set(register, result);
    } else if (running?.handler.task === step.task && running.causes.some(({ changedEarlier }) => changedEarlier)) {
      running.hasChanged = true;
      return { result: asChanged(end, ({ skip }) => !skip), notes };
    } else if (this.records.isFirstApplication || this.isRequested(end)) {
      state.shownResults.set(
        register,
        asChanged(end, ({ skip }) => !skip),
      );
    }
    return { result: end.result, notes };
  }

  /** A handler that `--notify` names must not be skipped because the task that would notify it was unchanged. */
  private isRequested({ notifications = [] }: TaskEnd): boolean {
    const {
      host: {
        run,
        batch: { table },
      },
      requestedNames,
      records,
    } = this.state;
    const requested = requestedNames
      .flatMap((name) => table.answer(name))
      .filter((handler) => !records.requested.covers(handler));
    return notifications.some(
      (name) => run.options.notifyAll || table.answer(name).some((handler) => requested.includes(handler)),
    );
  }
}
