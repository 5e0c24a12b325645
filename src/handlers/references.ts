import { describePosition } from '../errors/position.js';
import { LoadError } from '../errors/user-error.js';
import { writtenName } from '../playbook/selection.js';
import type { PlayHead, Task } from '../playbook/tree.js';
import { unansweredHint, unansweredMessage } from './findings.js';
import { identifyTask } from './durable/identity.js';
import { placeOf } from './subscriptions.js';
import type { HandlerTable } from './table.js';

/** Refuses an `after` or `only` that names nothing in the table, and a cycle of `after`. */
export function checkHandlerReferences(tasks: readonly Task[], table: HandlerTable): void {
  for (const { name, position } of tasks.flatMap(({ after, only = [] }) => [...after, ...only])) {
    if (table.answer(name).length > 0) continue;
    throw new LoadError(unansweredMessage(name), { position, hint: unansweredHint(name, table) });
  }
  table.inRunOrder();
}

/** A host knows a task with `triggers` by its name, so the name must be there and be its own. */
export function checkTriggerNames(tasks: readonly Task[], play: PlayHead): void {
  for (const task of tasks) {
    if (task.triggers === undefined) continue;
    const { position } = task.triggers;
    const name = writtenName(task);
    if (name === undefined) throw new LoadError('a task with "triggers" needs a name', { position });
    const { owner } = identifyTask(task, play);
    const twin = tasks.find(
      (other) =>
        writtenName(other) === name && placeOf(other) !== placeOf(task) && identifyTask(other, play).owner === owner,
    );
    if (twin === undefined) continue;
    throw new LoadError(`a task with "triggers" needs a name of its own, and the ${owner} uses "${name}" twice`, {
      position,
      hint: `the other is at ${describePosition(twin.position)}`,
    });
  }
}
