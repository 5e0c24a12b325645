import { isBareInclude } from './bare-include.js';
import { writtenText } from './fields.js';
import type { Task } from './tree.js';

export interface TagFilter {
  readonly run: readonly string[];
  readonly skip: readonly string[];
}

/** Whether `--tags` and `--skip-tags` let a task run. Handlers ignore tags. */
export function isSelected({ action, scope }: Task, { run: asked, skip }: TagFilter): boolean {
  if (scope.inHandlers) return true;
  // `include` is opened whatever `--tags` says, and then its tasks are chosen by their own.
  const run = isBareInclude(action) ? ['all', 'never'] : asked;
  const tags = scope.tags.length === 0 ? ['untagged'] : scope.tags;
  const isTagged = scope.tags.some((tag) => tag !== 'untagged');
  const named = (names: readonly string[]): boolean => tags.some((tag) => names.includes(tag));

  const byDefault = run.length === 0 || run.includes('all') || (run.includes('tagged') && isTagged);
  if (!(tags.includes('always') || named(run) || (byDefault && !tags.includes('never')))) return false;
  if (skip.includes('all')) return tags.includes('always') && !skip.includes('always');
  return !(named(skip) || (skip.includes('tagged') && isTagged));
}

/** A task's banner, with `name` in the place of its own. */
export function titleOf({ action, scope }: Task, name: string | undefined): string {
  if (action.directive === 'include_role') {
    return name ?? `${action.name} : ${writtenText(action.args.get('name') ?? action.args.get('role') ?? '')}`;
  }
  return scope.role ? `${scope.role.name} : ${name ?? action.name}` : (name ?? action.name);
}

/** A task's banner with nothing rendered. */
export function writtenTitle(task: Task): string {
  return titleOf(task, writtenName(task));
}

export function writtenName({ name }: Task): string | undefined {
  return name === undefined ? undefined : writtenText(name);
}
