import { itemsOf, writtenText } from '../playbook/fields.js';
import type { Reference, Task } from '../playbook/tree.js';
import { TemplateText } from '../values/raw-value.js';
import type { Handler } from './handler.js';
import type { HandlerTable } from './table.js';

/** The names in a task's `notify` that are no templates. */
export function literalNotifications({ scope }: Task): Reference[] {
  const notify = scope.keywords.get('notify');
  return (notify ? itemsOf(notify) : [])
    .filter(({ value }) => !(value instanceof TemplateText))
    .map(({ value, position }) => ({ name: writtenText(value), position }));
}

export function hasTemplatedNotification({ scope }: Task): boolean {
  const notify = scope.keywords.get('notify');
  return notify !== undefined && itemsOf(notify).some(({ value }) => value instanceof TemplateText);
}

/** For each handler, the tasks that name it or one of its topics in so many words. */
export function notifiersOf(table: HandlerTable, tasks: readonly Task[]): Map<Handler, Task[]> {
  const notifiers = new Map(table.handlers.map((handler): [Handler, Task[]] => [handler, []]));
  for (const task of tasks.filter(({ action }) => action.directive === undefined)) {
    const reached = new Set(literalNotifications(task).flatMap(({ name }) => table.answer(name)));
    for (const handler of reached) notifiers.get(handler)?.push(task);
  }
  return notifiers;
}

/** A literal `changed_when: false`. */
export function neverChanges({ changedWhen }: Task): boolean {
  return changedWhen.some(({ source }) => /^\s*false\s*$/i.test(source));
}
