import { attemptOr } from '../../errors/attempt.js';
import { writtenText } from '../../playbook/fields.js';
import type { OutlinedTask } from '../../playbook/outline.js';
import type { Task } from '../../playbook/tree.js';
import type { Batch } from '../batch.js';
import type { HostRun } from '../host-run.js';
import { TaskView } from '../task/view.js';
import { strike } from './settling.js';

const PLACING_KEYWORDS = ['delegate_to', 'become', 'become_user', 'remote_user', 'connection', 'port'];

/**
 * Ends a batch under `durable_handlers`. It reads the journals that the play never came to, since its tasks were
 * filtered out or lay behind a failure, so that what is owed there is reported too.
 */
export async function closeBooks(batch: Batch): Promise<void> {
  const { run, settings, prepared } = batch;
  if (!settings.isDurable) return;
  const tasks = placingTasks(batch, prepared.outline.tasks);
  const reachable = batch.hosts.filter(({ name }) => !run.unreachableHosts.has(name));
  await Promise.all(
    reachable.map(async (host) => {
      await openEach(batch, host, tasks, { retry: true });
      // A subscriber that a host did not come to, though nothing stood in the way, was not meant for that host.
      const wentAllTheWay = host.leftBecause === undefined && !host.hasFailed && !run.filter.isPartial;
      if (wentAllTheWay && !run.options.check) await strike(run, host.changes.debts);
    }),
  );
}

/** Reads the journals in which these tasks would keep their debts, as far as that can be told without running them. */
export function openJournalsOf(batch: Batch, host: HostRun, tasks: readonly OutlinedTask[]): Promise<void> {
  return openEach(batch, host, placingTasks(batch, tasks), { retry: false });
}

/** One task for each way in which those that can leave debts are placed on a machine and a user. */
export function placingTasks({ prepared }: Batch, outlined: readonly OutlinedTask[]): Task[] {
  const closed = new Set(prepared.outline.closedIncludes.map(({ task }) => task));
  const mayOwe = (task: Task): boolean =>
    task.scope.keywords.has('notify') || closed.has(task) || prepared.subscriptions.subscribersOf(task).length > 0;
  return distinctlyPlaced(outlined.map(({ task }) => task).filter(mayOwe));
}

export function distinctlyPlaced(tasks: readonly Task[]): Task[] {
  return [...new Map(tasks.map((task) => [placementOf(task), task])).values()];
}

async function openEach(
  batch: Batch,
  host: HostRun,
  tasks: readonly Task[],
  options: { retry: boolean },
): Promise<void> {
  const views = tasks.flatMap((task) => attemptOr([], () => [TaskView.of(batch, host, task)]));
  await Promise.all(views.map((view) => batch.run.journals.openIfPossible(view, options)));
}

function placementOf({ scope }: Task): string {
  const keywords = PLACING_KEYWORDS.map((name) => scope.keywords.get(name)?.value ?? null);
  const variables = [...scope.vars, ...scope.parameters].flatMap((layer) =>
    [...layer].filter(([name]) => /^(ansible|conn3x)_/.test(String(name))),
  );
  return writtenText([scope.role?.identity ?? null, keywords, variables]);
}
