import { attemptOr } from '../errors/attempt.js';
import { builtinName } from '../playbook/action.js';
import type { Task } from '../playbook/tree.js';
import { variableUses } from '../template/analysis/variable-uses.js';
import { LazyDict } from '../values/lazy-dict.js';
import { holdsJinja, isRawDict, TemplateText, type RawValue } from '../values/raw-value.js';
import type { Dict } from '../values/value.js';
import type { HostContext, TaskEnd } from './contract.js';
import type { Handler } from './handler.js';
import { placeOf } from './subscriptions.js';

/** A task's result as if it had just changed, and of its loop just the items that `isChanged` picks. */
export function asChanged({ result, items }: TaskEnd, isChanged: (item: TaskEnd) => boolean): Dict {
  const shown = new Map(result).set('changed', true);
  return items
    ? shown.set(
        'results',
        items.map((item) => new Map(item.result).set('changed', isChanged(item))),
      )
    : shown;
}

/** Whether a handler reads a result that another registers, or a fact that it sets. */
export function readsResultOf(reader: Handler, provider: Handler, host: HostContext): boolean {
  const provided = namesSetBy(provider, host);
  return (
    provided.length > 0 &&
    tasksOf(reader, host).some((task) => {
      const read = namesReadBy(task, host);
      return provided.some((name) => read.has(name));
    })
  );
}

/** Whether a task of the play that is no handler reads this one's result. */
export function isReadByTasks({ register }: Task, host: HostContext): boolean {
  const reads = (task: Task): boolean =>
    !task.scope.inHandlers && task.register !== register && namesReadBy(task, host).has(register ?? '');
  return register !== undefined && host.batch.outline.tasks.some(({ task }) => reads(task));
}

/** The handler, and what it includes as far as that is known. */
function tasksOf({ task }: Handler, { batch }: HostContext): Task[] {
  if (task.action.directive !== 'include_tasks') return [task];
  const inside = batch.outline.tasks.filter(({ includes }) =>
    includes.some((other) => placeOf(other) === placeOf(task)),
  );
  return [task, ...inside.map((outlined) => outlined.task)];
}

export function namesSetBy(handler: Handler, host: HostContext): string[] {
  return tasksOf(handler, host).flatMap(({ register, action }) => {
    const facts = builtinName(action.name) === 'set_fact' ? [...action.args.keys()].map(String) : [];
    return register === undefined ? facts : [register, ...facts];
  });
}

/** With the names that those variables read in turn. */
function namesReadBy(task: Task, host: HostContext): Set<string> {
  const { scope, changedWhen, failedWhen, until, action, source } = task;
  const bare = ['that', 'var']
    .flatMap((key) => [action.args.get(key) ?? []].flat())
    .filter((text) => typeof text === 'string');
  const conditions = [...bare, ...[...scope.when, ...changedWhen, ...failedWhen, ...until].map((each) => each.source)];
  const names = new Set([
    ...conditions.flatMap((text) => usesOf(text, holdsJinja(text) ? 'template' : 'expression')),
    ...namesIn([source, action.args]),
  ]);
  const variables = attemptOr(undefined, () => host.variablesOf(task));
  for (const name of names) for (const inner of namesIn(variables?.get(name) ?? null)) names.add(inner);
  return names;
}

function namesIn(raw: RawValue): string[] {
  if (raw instanceof TemplateText) return usesOf(raw.source, 'template');
  // A lazy dict, such as `hostvars`, would render all that it holds.
  const isWritten = Array.isArray(raw) || (isRawDict(raw) && !(raw instanceof LazyDict));
  return isWritten ? [...raw.values()].flatMap(namesIn) : [];
}

function usesOf(source: string, form: 'template' | 'expression'): string[] {
  return attemptOr([], () => [...variableUses(source, form)]);
}
