import { UserError } from '../../errors/user-error.js';
import type { RawValue } from '../../values/raw-value.js';
import { SourceDict } from '../../yaml/source-nodes.js';

const TASK_LISTS = ['block', 'rescue', 'always'];
const NEVER_EMPTY = ['tags', 'rescue', 'always'];

/** The keywords in a list of tasks that Conn3x accepts with no value, and Ansible does not. */
export function emptyKeywords(tasks: RawValue | undefined): UserError[] {
  if (!Array.isArray(tasks)) return [];
  return tasks
    .filter((task) => task instanceof SourceDict)
    .flatMap((task) => [
      ...NEVER_EMPTY.filter((key) => task.get(key) === null).map(
        (key) =>
          new UserError(`Ansible refuses an empty "${key}"`, {
            position: task.keyPosition(key),
            hint: 'remove the line',
          }),
      ),
      ...TASK_LISTS.flatMap((key) => emptyKeywords(task.get(key))),
    ]);
}
