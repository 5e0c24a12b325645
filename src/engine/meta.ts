import { attempt } from '../errors/attempt.js';
import { UserError } from '../errors/user-error.js';
import { metaActionOf, type MetaAction } from '../playbook/meta-actions.js';
import type { Task } from '../playbook/tree.js';
import { dict } from '../values/value.js';
import { startFlush } from './handling/flush.js';
import { skipOf, unfired } from './task/conditions.js';
import { resultOutcome, type Outcome } from './task/outcome.js';
import type { Visit } from './visit.js';

interface Meta {
  /** Under `linear` it is done once, if the first host's `when` holds. */
  readonly forAll?: true;
  /** Ansible does it whatever its `when` says. */
  readonly isUnconditional?: true;
  run(visit: Visit): Promise<void> | void;
}

const ACTIONS: Record<MetaAction, Meta> = {
  clear_facts: {
    forAll: true,
    run({ batch: { roster, run } }) {
      for (const host of roster.all) run.variables.storeOf(host).clearFacts();
    },
  },
  clear_host_errors: { forAll: true, run: ({ batch }) => batch.clearErrors() },
  end_batch: { forAll: true, run: ({ batch }) => batch.endAll('end_batch') },
  end_host: { run: ({ batch, host }) => batch.end(host, 'meta: end_host ended the play for it') },
  end_play: { forAll: true, run: ({ batch }) => batch.endAll('end_play') },
  end_role: { run: ({ host }) => host.cursor.endRole() },
  flush_handlers: {
    run({ batch, host, task }) {
      if (!task.scope.inHandlers) return startFlush(batch, host, task.only);
      throw new UserError('flush_handlers cannot be used as a handler', { position: task.action.position });
    },
  },
  noop: { isUnconditional: true, run() {} },
  refresh_inventory: { forAll: true, run: ({ batch }) => batch.run.inventory.refresh() },
  reset_connection: { isUnconditional: true, run: ({ batch, view }) => batch.run.pool.reset(view.target()) },
};

export function actsOnAllHosts(task: Task): boolean {
  return metaOf(task).forAll === true;
}

/** A fault in a `meta` task ends the run, since it has no result that could fail. */
export async function runMeta(visit: Visit): Promise<Outcome> {
  const { task, firing } = visit;
  const { isUnconditional } = metaOf(task);
  if (isUnconditional && task.source.has('when')) {
    visit.batch.run.services.warn(`"when" has no effect on meta: ${metaActionOf(task)}`, task.position);
  }
  const skip = attempt(
    () => (isUnconditional ? undefined : skipOf(visit.view)) ?? (task.subscribe && !firing ? unfired() : undefined),
  );
  if (skip instanceof UserError) throw Object.assign(skip, { position: skip.position ?? task.position });
  if (skip) return skip;
  await metaOf(task).run(visit);
  return resultOutcome(dict({ changed: false }));
}

function metaOf(task: Task): Meta {
  return ACTIONS[metaActionOf(task) ?? 'noop'];
}
