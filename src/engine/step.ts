import { attemptOr } from '../errors/attempt.js';
import { nativeModule } from '../modules/registry.js';
import type { Task } from '../playbook/tree.js';
import type { Batch } from './batch.js';
import type { Step } from './cursor.js';
import type { TaskInfo } from './events.js';
import type { HostRun } from './host-run.js';
import { BrokenInclude } from './include.js';
import type { Keywords } from './keywords.js';
import { runMeta } from './meta.js';
import { concludeTask } from './task/conclude.js';
import { describeTask } from './task/info.js';
import type { Outcome } from './task/outcome.js';
import { runTask } from './task/run-task.js';
import { TaskView } from './task/view.js';
import type { Visit } from './visit.js';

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

/** A keyword that cannot be rendered counts as unset here, and fails the task when it runs. */
export function planTask(batch: Batch, host: HostRun, stop: Exclude<Step['stop'], { kind: 'errand' }>): TaskPlan {
  const task = stop.kind === 'handler' ? stop.task : stop;
  const view = attemptOr(undefined, () => TaskView.of(batch, host, task));
  const read = <Type>(get: (keywords: Keywords) => Type): Type | undefined =>
    view && attemptOr(undefined, () => get(view.keywords));
  return {
    task,
    info: describeTask(batch.run, stop, view),
    runsOnce: read((keywords) => keywords.flag('run_once')) ?? false,
    isForAllHosts: nativeModule(task.action.name)?.runsOnce ?? false,
    isFatal: read((keywords) => keywords.flag('any_errors_fatal')) ?? batch.run.settings.anyErrorsFatal,
    throttle: Math.trunc(read((keywords) => keywords.number('throttle')) ?? 0),
  };
}

/** Runs a task on a host and acts on its outcome. An error that must end the run halts the batch. */
export async function perform(visit: Visit): Promise<Outcome | undefined> {
  try {
    const started = performance.now();
    const isMeta = visit.task.action.directive === 'meta';
    const outcome = await (isMeta ? runMeta(visit) : runTask(visit));
    await concludeTask(visit, outcome, performance.now() - started);
    return outcome;
  } catch (error) {
    visit.batch.halt(error instanceof BrokenInclude ? error.fault : error);
    return undefined;
  }
}

export async function runErrand(batch: Batch, host: HostRun, run: () => Promise<void> | void): Promise<void> {
  host.cursor.take();
  try {
    await run();
  } catch (error) {
    batch.halt(error);
  }
}
