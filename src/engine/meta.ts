import { attempt } from '../errors/attempt.js';
import { UserError } from '../errors/user-error.js';
import { UNFIRED } from '../handlers/task-handlers.js';
import { metaActionOf, type MetaAction } from '../playbook/meta-actions.js';
import type { Task } from '../playbook/tree.js';
import { dict } from '../values/value.js';
import { skipOf } from './task/conditions.js';
import { delegateOf, destinationOf } from './task/destination.js';
import { resultOutcome, skippedOutcome, type Outcome } from './task/outcome.js';
import type { TaskRun } from './task/task-run.js';

interface Meta {
  /** Under `linear` it is done once, if the first host's `when` holds. */
  readonly forAll?: true;
  /** Ansible does it whatever its `when` says. */
  readonly isUnconditional?: true;
  run(taskRun: TaskRun): Promise<void> | void;
}

const ACTIONS: Record<MetaAction, Meta> = {
  clear_facts: {
    forAll: true,
    run({ batch: { playHosts, run } }) {
      for (const host of playHosts.all) run.variables.storeOf(host).clearFacts();
    },
  },
  clear_host_errors: { forAll: true, run: ({ batch }) => batch.clearErrors() },
  end_batch: { forAll: true, run: ({ batch }) => batch.endAll('end_batch') },
  end_host: { run: ({ batch, host }) => batch.endHost(host) },
  end_play: { forAll: true, run: ({ batch }) => batch.endAll('end_play') },
  end_role: { run: ({ host }) => host.cursor.endRole() },
  flush_handlers: {
    run({ host, task }) {
      if (!task.scope.inHandlers) return host.flush(task.only);
      throw new UserError('flush_handlers cannot be used as a handler', { position: task.action.position });
    },
  },
  noop: { isUnconditional: true, run() {} },
  refresh_inventory: {
    forAll: true,
    async run(taskRun) {
      const { batch } = taskRun;
      await taskRun.evaluate(() => batch.run.inventory.refresh());
      batch.keepOnly(new Set(batch.run.inventory.match(batch.settings.info.pattern)));
    },
  },
  reset_connection: {
    isUnconditional: true,
    async run(taskRun) {
      const { batch, host, task } = taskRun;
      const { target } = await taskRun.evaluate(() => {
        const variables = batch.variablesOf(host, task);
        return destinationOf(batch, variables.delegatedTo(delegateOf(variables)));
      });
      batch.run.pool.reset(target);
    },
  },
};

export function actsOnAllHosts(task: Task): boolean {
  return metaOf(task).forAll === true;
}

/** A fault in a `meta` task ends the run, since it has no result that could fail. */
export async function runMeta(taskRun: TaskRun): Promise<Outcome> {
  const { batch, host, task, handlers } = taskRun;
  const { isUnconditional } = metaOf(task);
  if (isUnconditional && task.source.has('when')) {
    batch.run.services.warn(`"when" has no effect on meta: ${metaActionOf(task)}`, task.position);
  }
  const skip = isUnconditional
    ? undefined
    : await taskRun.evaluate(() => attempt(() => skipOf(batch.variablesOf(host, task))));
  if (skip instanceof UserError) throw Object.assign(skip, { position: skip.position ?? task.position });
  if (skip || handlers.waitsForFiring) return skip ?? skippedOutcome(UNFIRED);
  await metaOf(task).run(taskRun);
  return resultOutcome(dict({ changed: false }));
}

function metaOf(task: Task): Meta {
  return ACTIONS[metaActionOf(task) ?? 'noop'];
}
