import { setTimeout as sleep } from 'node:timers/promises';
import { evaluate } from '../../effects/evaluation.js';
import type { TaskHandlers } from '../../handlers/task-handlers.js';
import type { Task } from '../../playbook/tree.js';
import type { Batch } from '../batch.js';
import type { Step } from '../cursor.js';
import type { TaskInfo } from '../events.js';
import type { HostRun } from '../host-run.js';
import { withinTimeout } from './timeout.js';

/** A host and the step that it stands at. */
export interface HostStep {
  readonly host: HostRun;
  readonly step: Step;
}

/** One task on one host, once. */
export class TaskRun {
  readonly host: HostRun;
  readonly step: Step;
  readonly handlers: TaskHandlers;
  /** Done when the task has succeeded, and for an include, all that it included. */
  readonly afterwards: (() => Promise<void>)[] = [];
  /** Under `run_once`, the runs of the hosts that this one stands for. */
  followers: readonly TaskRun[] | undefined;
  roundTrips = 0;
  /** Calls of its module that have begun to change the host, whatever `changed_when` or a later fault made of them. */
  changesBegun = 0;

  /** Takes the step. */
  constructor(
    readonly batch: Batch,
    { host, step }: HostStep,
    readonly task: Task,
    readonly info: TaskInfo,
  ) {
    host.cursor.take();
    this.host = host;
    this.step = step;
    this.handlers = host.handlers.beforeTask(
      {
        task,
        id: info.id,
        title: info.name,
        includes: step.route.includes,
        isRescuable: () => host.cursor.isRescuable,
        queued: (name) => batch.run.emit({ kind: 'handler-queued', host: host.name, name, task: info }),
      },
      step.stop.kind === 'handler' ? step.stop : step.route.handler,
    );
  }

  /** Renders within the task's `timeout`. Until that keyword is itself rendered, only one that is a number counts. */
  evaluate<Result>(work: () => Result, seconds = this.writtenTimeout): Promise<Result> {
    return withinTimeout(seconds, this.batch.run.abort, (signal) => evaluate(work, signal));
  }

  /** Waits before a loop's next item or the next attempt. Gives whether that may still start. */
  async mayGoOnAfter(seconds: number): Promise<boolean> {
    const { stop } = this.batch.run;
    if (seconds > 0) await sleep(seconds * 1000, undefined, { signal: stop }).catch(() => {});
    return !stop.aborted;
  }

  async wrapUp(): Promise<void> {
    for (const work of this.afterwards.splice(0)) await work();
  }

  get writtenTimeout(): number {
    const written = this.task.scope.keywords.get('timeout')?.value ?? this.batch.run.settings.taskTimeout;
    return typeof written === 'object' ? 0 : Number(written) || 0;
  }
}
