import { evaluate } from '../effects/evaluation.js';
import { attemptOr } from '../errors/attempt.js';
import { nativeModule } from '../modules/registry.js';
import type { Task } from '../playbook/tree.js';
import type { Batch } from './batch.js';
import type { InternalStep, Stop } from './cursor.js';
import type { TaskInfo } from './events.js';
import type { HostRun } from './host-run.js';
import { BrokenInclude } from './include.js';
import type { Keywords } from './keywords.js';
import { runMeta } from './meta.js';
import { concludeTask } from './task/conclude.js';
import { describeTask } from './task/info.js';
import type { Lookahead } from './task/lookahead.js';
import type { Outcome } from './task/outcome.js';
import { runTask } from './task/run-task.js';
import type { TaskRun } from './task/task-run.js';

/** What a strategy must know of a task before it runs it, as the first of its hosts sees it. */
export interface TaskPlan {
  readonly task: Task;
  readonly info: TaskInfo;
  readonly runsOnce: boolean;
  /** The module itself runs for one host only, as `pause` does. */
  readonly isForAllHosts: boolean;
  readonly isFatal: boolean;
  readonly throttle: number;
}

/** A keyword that cannot be rendered counts as unset here. */
export function planTask(batch: Batch, host: HostRun, stop: Exclude<Stop, InternalStep>): Promise<TaskPlan> {
  const task = stop.kind === 'handler' ? stop.task : stop;
  const plan = (): TaskPlan => {
    const variables = attemptOr(undefined, () => batch.variablesOf(host, task));
    const read = <Type>(get: (keywords: Keywords) => Type): Type | undefined =>
      variables && attemptOr(undefined, () => get(variables.keywords));
    return {
      task,
      info: describeTask(batch, stop, variables),
      runsOnce: read((keywords) => keywords.flag('run_once')) ?? false,
      isForAllHosts: nativeModule(task.action.name)?.runsOnce ?? false,
      isFatal: read((keywords) => keywords.flag('any_errors_fatal')) ?? batch.run.settings.anyErrorsFatal,
      throttle: Math.trunc(read((keywords) => keywords.number('throttle')) ?? 0),
    };
  };
  return evaluate(plan, batch.run.abort);
}

/** Runs a task on a host and acts on its outcome. An error that must end the run halts the batch. */
export async function perform(taskRun: TaskRun, ahead?: Lookahead): Promise<Outcome | undefined> {
  try {
    const started = performance.now();
    const outcome = await (taskRun.task.action.directive === 'meta' ? runMeta(taskRun) : runTask(taskRun, ahead));
    await concludeTask(taskRun, outcome, performance.now() - started);
    return outcome;
  } catch (error) {
    taskRun.batch.halt(error instanceof BrokenInclude ? error.fault : error);
    return undefined;
  }
}

export async function performInternal(batch: Batch, host: HostRun, step: InternalStep): Promise<void> {
  host.cursor.take();
  try {
    await step.run();
  } catch (error) {
    batch.halt(error);
  }
}
