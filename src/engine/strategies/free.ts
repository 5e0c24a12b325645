import pLimit, { type LimitFunction } from 'p-limit';
import { UserError } from '../../errors/user-error.js';
import type { Task } from '../../playbook/tree.js';
import type { Batch } from '../batch.js';
import type { Step } from '../cursor.js';
import type { HostRun } from '../host-run.js';
import { announceIncluded } from '../include.js';
import { perform, performInternal, planTask, type TaskPlan } from '../step.js';
import { TaskRun } from '../task/task-run.js';

/** Lets each host go at its own pace. Under `host_pinned` a host keeps its fork from its first task to its last. */
export async function runFree(batch: Batch): Promise<void> {
  const { settings, run, play } = batch;
  if (settings.maxFailPercentage !== undefined) warnUnsupported(batch, 'max_fail_percentage', play);
  const forks = pLimit(run.settings.forks);
  const unbounded = pLimit(Infinity);
  const [perHost, perTask] = settings.info.strategy === 'host_pinned' ? [forks, unbounded] : [unbounded, forks];
  const throttles = new Map<Task, LimitFunction>();

  const throttleOf = ({ task, throttle }: TaskPlan): LimitFunction => {
    if (throttle <= 0) return unbounded;
    const limit = throttles.get(task) ?? pLimit(throttle);
    throttles.set(task, limit);
    return limit;
  };

  await perHost.map(batch.hosts, async (host) => {
    for (let step; !batch.isHalted && (step = host.cursor.peek());) {
      const standing = step;
      if (step.stop.kind === 'internal') await performInternal(batch, host, step.stop);
      else {
        await planTask(batch, host, step.stop)
          .then((plan) => throttleOf(plan)(() => perTask(() => runAlone(batch, host, standing, plan))))
          .catch((error: unknown) => batch.halt(error));
      }
      await run.drained();
    }
  });
  batch.throwIfFaulty();
}

async function runAlone(batch: Batch, host: HostRun, step: Step, plan: TaskPlan): Promise<void> {
  const { run } = batch;
  const { task, info } = plan;
  // Another host may have ended the play while this one waited for a fork.
  if (batch.isHalted || host.cursor.peek() !== step) return;
  if (plan.isForAllHosts) {
    const message = `${task.action.name} acts for all hosts at once, so it needs the linear strategy`;
    return batch.halt(new UserError(message, { position: task.action.position }));
  }
  if (plan.runsOnce) warnUnsupported(batch, 'run_once', task);
  if (plan.isFatal) warnUnsupported(batch, 'any_errors_fatal', batch.play);
  if (!(await run.filter.confirms(info, run))) return host.cursor.take();

  run.emit({ kind: 'task-start', task: info, hosts: [host.name] });
  const taskRun = new TaskRun(batch, { host, step }, task, info);
  const outcome = await perform(taskRun);
  if (outcome) announceIncluded([[taskRun, outcome]]);
}

function warnUnsupported({ run, settings }: Batch, keyword: string, { position }: Pick<Task, 'position'>): void {
  run.services.warn(`${keyword} has no effect under the ${settings.info.strategy} strategy`, position);
}
