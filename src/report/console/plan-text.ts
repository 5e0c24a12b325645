import { oneLine } from '../printable.js';
import { hostList } from '../review/host-list.js';
import { unpredictedTasks, type Review, type TaskChanges } from '../review/review.js';
import { handlerSections, placeOf, ranForReal, shareText, totalsText, verdictOf } from '../review/wording.js';
import type { Style, Tone } from '../style.js';
import { failuresText } from './failure-summary.js';

const LINE_TONES: Readonly<Record<string, Tone>> = { '-': 'failed', '+': 'ok', '@': 'skipped' };
const VERDICT_TONES = { interrupted: 'failed', failed: 'failed', changed: 'changed', ok: 'ok' } as const;

/** What `--plan` prints. The totals come last, where the eye is when it ends. */
export function planText(review: Review, style: Style): string {
  const section = (title: string, entries: readonly string[]): string =>
    entries.length === 0 ? '' : style.paragraph(`${title}:`, 0, 'heading') + entries.join('');
  const entry = (text: string, tone: Tone): string => style.paragraph(oneLine(text), 2, tone, 4);
  const ending = [
    ...handlerSections(review).map(({ title, lines }) =>
      section(
        title,
        lines.map(({ handler, hosts, reason }) => entry(`${handler} on ${hostList(hosts)}, ${reason}`, 'changed')),
      ),
    ),
    section(
      'Tasks that check mode could not predict',
      unpredictedTasks(review).map(({ task, hosts }) =>
        entry(`${task.name} (${placeOf(task)}) on ${hostList(hosts)}`, 'skipped'),
      ),
    ),
    section('Failures', review.failures.length > 0 ? [failuresText(review.failures, style)] : []),
    style.paragraph(`Plan: ${totalsText(review)}`, 0, VERDICT_TONES[verdictOf(review)]),
  ];
  return [...review.changes.map((changes) => changesText(changes, review, style)), ending.join('')].join('\n');
}

function changesText(changes: TaskChanges, review: Review, style: Style): string {
  const { task, groups } = changes;
  return [
    style.paragraph(oneLine(`${task.isHandler ? 'HANDLER' : 'TASK'} ${task.name} (${placeOf(task)})`), 0, 'heading', 5),
    ranForReal(review, task)
      ? style.paragraph('This has been done: the task has check_mode: false.', 2, 'warning')
      : '',
    ...groups.flatMap((group) => [
      style.paragraph(
        `${oneLine(hostList(group.hosts))} (${shareText(group, changes)})`,
        2,
        group.isOdd ? 'warning' : 'changed',
      ),
      ...group.text.split('\n').map((line) => `    ${style.line(line, LINE_TONES[line.charAt(0)])}`),
    ]),
  ].join('');
}
