import type { Rider } from '../host/pool.js';
import type { Reference } from '../playbook/tree.js';
import { dict, type Dict } from '../values/value.js';
import type { Cause } from './cause.js';
import type { Destination, HostContext, TaskStep } from './contract.js';
import type { HostRecords, RunningHandler } from './durable/host-records.js';
import type { DurableHandlers } from './durable/run-records.js';
import { mayAnswer } from './findings.js';
import { ChangeLog } from './firing.js';
import type { Handler } from './handler.js';
import { HandlerQueue } from './queue.js';
import type { HandlerReport } from './report.js';
import type { HandlerTable } from './table.js';
import { TaskHandlers } from './task-handlers.js';

export type { RunningHandler };

/** The handler rules for one host in one batch. The engine calls each method at its moment. */
export class HostHandlers {
  readonly queue = new HandlerQueue<Cause>();
  readonly changes = new ChangeLog();
  /** Registered results as handlers see them, where one is to run though the task changed nothing. */
  readonly shownResults = new Map<string, Dict>();
  readonly records: HostRecords;
  /** The names of `--notify` that this play may answer. */
  readonly requestedNames: readonly string[];

  constructor(
    readonly host: HostContext,
    readonly report: HandlerReport,
    durable: DurableHandlers,
  ) {
    const { run, batch } = host;
    const { notify, notifyPlay = batch.number } = run.options;
    this.requestedNames = notifyPlay === batch.number ? notify.filter((name) => mayAnswer(batch, name)) : [];
    this.records = durable.forHost(host, this, this.requestedNames);
  }

  /** What is to travel in front of a request that a task sends there. */
  ridersTo(destination: Destination): Rider[] {
    return this.records.readAlong(destination);
  }

  isFired(step: Pick<TaskStep, 'task' | 'includes'>): boolean {
    return this.records.firingOf(step) !== undefined;
  }

  /** Once the facts are gathered. */
  async beforePreTasks(): Promise<void> {
    if (this.requestedNames.length > 0 && this.records.isOn) await this.records.requested.find();
  }

  /** Queues what `--notify` names, but for handlers whose records say when they are to run. */
  beforeTasks(): void {
    const { requested } = this.records;
    for (const name of this.requestedNames) {
      const reach = (table: HandlerTable): Handler[] =>
        table.answer(name).filter((handler) => !requested.covers(handler));
      this.queue.notify({ name, cause: { kind: 'requested', task: '--notify', taskId: undefined }, reach });
    }
    requested.queueStray();
  }

  /** By now every include has brought its handlers, and every variable that they read is set. */
  beforeLastFlush(): void {
    for (const register of this.records.requested.queueRest()) this.shownResults.set(register, dict({ changed: true }));
    if (!this.host.run.options.notifyAll) return;
    const reach = (table: HandlerTable): Handler[] =>
      table.handlers.filter((handler) => table.addressOf(handler) !== undefined);
    this.queue.notify({
      name: '',
      cause: { kind: 'requested', task: '--exercise-handlers', taskId: undefined },
      reach,
    });
  }

  /** `at` is the handler that the flush has come to, or the one whose include the task stands in. */
  beforeTask(step: TaskStep, at: Handler | RunningHandler | undefined): TaskHandlers {
    if (step.task.register) this.shownResults.delete(step.task.register);
    const begins = at !== undefined && 'kind' in at;
    const running = begins
      ? { handler: at, causes: this.queue.begin(at), hasChanged: false, passingSkip: undefined }
      : at;
    return new TaskHandlers(this, step, running);
  }

  /** Gives the handlers for the host to go through. Those that are due when it comes to them run. */
  async beforeFlush(only: readonly Reference[] | undefined): Promise<readonly Handler[]> {
    if (this.queue.isEmpty) return [];
    const { table } = this.host.batch;
    const chosen = only && new Set(only.flatMap(({ name }) => table.answer(name)));
    const order = table.inRunOrder();
    await this.records.beforeFlush(this.queue.deliver(table, chosen));
    return chosen ? order.filter((handler) => chosen.has(handler)) : order;
  }

  /** For a host that can still be reached. */
  endBatch(course: { wentAllTheWay: boolean }): Promise<void> {
    return this.records.endBatch(course);
  }
}
