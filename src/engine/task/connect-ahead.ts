import { attempt } from '../../errors/attempt.js';
import { TaskView } from './view.js';

/** When the first host of a batch needs its connection, the others make theirs, without waiting for a fork. */
export function connectOthersAhead({ batch, task, delegate }: TaskView): void {
  if (batch.hasConnected || delegate !== undefined) return;
  batch.hasConnected = true;
  for (const host of batch.hosts) {
    if (host.leftBecause !== undefined) continue;
    // A fault here is the task's to report, when it comes to that host.
    attempt(() => batch.run.pool.connectAhead(TaskView.of(batch, host, task).target()));
  }
}
