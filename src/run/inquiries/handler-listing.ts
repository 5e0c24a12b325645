import type { PreparedPlay } from '../../engine/play/prepared-play.js';
import { describePosition } from '../../errors/position.js';
import { shadowOf } from '../../handlers/findings.js';
import { hasTemplatedNotification, notifiersOf } from '../../handlers/notifiers.js';
import { writtenTitle } from '../../playbook/selection.js';
import type { Task } from '../../playbook/tree.js';
import { oneLine } from '../../report/printable.js';

/** A play's table in run order. */
export function handlerListing({ play, outline, fullTable }: PreparedPlay): string[] {
  const tasks = outline.tasks.map(({ task }) => task);
  const notifiers = notifiersOf(fullTable, tasks);
  const atStart = new Set(play.handlers);
  const entries = fullTable.inRunOrder().flatMap((handler) => {
    const { task, title } = handler;
    const shadow = shadowOf(handler, fullTable);
    const owner = task.scope.role ? `role ${task.scope.role.name}` : 'the play';
    return [
      `      ${oneLine(title)}`,
      ...details('from', [
        `${owner} (${describePosition(task.position)})${atStart.has(task) ? '' : ', once it is included'}`,
      ]),
      ...details('listens to', task.listen),
      ...details(
        'after',
        task.after.map(({ name }) => name),
      ),
      ...details('notified by', (notifiers.get(handler) ?? []).map(placed)),
      ...details('shadowed by', shadow ? [placed(shadow.task)] : []),
    ];
  });
  const unknown = [
    ...tasks.filter(hasTemplatedNotification).map((task) => `      what ${oneLine(placed(task))} notifies`),
    ...outline.closedIncludes.map(({ task }) => `      what ${oneLine(placed(task))} includes`),
  ];
  return [
    '    handlers:',
    ...entries,
    ...(unknown.length > 0 ? ['    known only when the play runs:', ...unknown] : []),
  ];
}

function details(label: string, values: readonly string[]): string[] {
  return values.map((value, index) => `        ${(index === 0 ? `${label}:` : '').padEnd(13)}${oneLine(value)}`);
}

function placed(task: Task): string {
  return `${writtenTitle(task)} (${describePosition(task.position)})`;
}
