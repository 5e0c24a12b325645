import type { TaskInfo } from '../../../engine/events.js';
import { hostList } from '../../review/host-list.js';
import { unpredictedTasks, type Review, type TaskChanges } from '../../review/review.js';
import { counted, durationText, placeOf, ranForReal, shareText } from '../../review/wording.js';
import type { HostMarks } from './host-marks.js';
import { markup, type Content } from './markup.js';

const SLOWEST_SHOWN = 12;
/** A task with more different changes than this shows them folded, but for the odd ones out. */
const OPEN_GROUPS = 4;
const GROUPS_OF_A_TASK = 100;
const LINE_CLASSES: Readonly<Record<string, string>> = { '+': 'added', '-': 'removed', '@': 'heading', '*': 'words' };

export interface Section {
  readonly id: string;
  /** In the list at the top. */
  readonly label: string;
  readonly title?: string;
  readonly body: Content;
}

export function errorSection({ error }: Review): Section | undefined {
  if (error === undefined) return undefined;
  return { id: 'error', label: 'Error', body: markup`<div class="card alarm"><pre>${error}</pre></div>` };
}

export function failuresSection({ failures }: Review, marks: HostMarks): Section | undefined {
  const body = failures.map(
    ({ task, status, cause, hosts }) =>
      markup`<article class="card alarm">${taskHeading(task)}<div ${marks.of(hosts)}>
<p class="hosts"><b>${hostList(hosts)}</b> <span class="badge failed">${counted(hosts.length, 'host')} ${status}</span></p>
<pre>${cause}</pre></div></article>\n`,
  );
  return body.length === 0 ? undefined : { id: 'failures', label: 'Failures', body };
}

export function changesSection(review: Review, marks: HostMarks): Section | undefined {
  const body = review.changes.map((changes) => changesCard(changes, review, marks));
  return body.length === 0 ? undefined : { id: 'changes', label: 'Changes', body };
}

export function unpredictedSection(review: Review, marks: HostMarks): Section | undefined {
  const items = unpredictedTasks(review).map(
    ({ task, hosts }) =>
      markup`<li ${marks.of(hosts)}><b>${task.name}</b> on ${hostList(hosts)} <span class="place">${placeOf(task)}</span></li>`,
  );
  if (items.length === 0) return undefined;
  const title = 'Tasks that check mode could not predict';
  return { id: 'unpredicted', label: 'Not predicted', title, body: markup`<ul class="card">${items}</ul>` };
}

export function timeSection({ costs, milliseconds: whole }: Review): Section | undefined {
  const longest = costs[0]?.milliseconds;
  if (longest === undefined) return undefined;
  const rows = costs.slice(0, SLOWEST_SHOWN).map(({ task, milliseconds, slowest }) => {
    const width = ((100 * milliseconds) / (longest || 1)).toFixed(1);
    const share = Math.round((100 * milliseconds) / (whole || 1));
    return markup`<div class="row" data-text title="The slowest host took ${durationText(slowest)}"><span class="name">${task.name}</span>
<div><div class="bar" style="width:${width}%"></div></div><span class="count">${durationText(milliseconds)} <span class="quiet">${share}%</span></span></div>\n`;
  });
  return {
    id: 'time',
    label: 'Time',
    title: 'Where the time went',
    body: markup`<div class="card padded">${rows}</div>`,
  };
}

export function warningsSection({ warnings }: Review): Section | undefined {
  if (warnings.length === 0) return undefined;
  const body = markup`<div class="card">${warnings.map((warning) => markup`<pre data-text>${warning}</pre>`)}</div>`;
  return { id: 'warnings', label: 'Warnings', body };
}

function changesCard(changes: TaskChanges, review: Review, marks: HostMarks): Content {
  const { task, groups } = changes;
  const leftOut = groups.slice(GROUPS_OF_A_TASK - 1, -1);
  const shown = leftOut.length > 0 ? [...groups.slice(0, GROUPS_OF_A_TASK - 1), ...groups.slice(-1)] : groups;
  const parts = shown.map((group, index) => {
    const isOpen = index < OPEN_GROUPS - 1 || index === shown.length - 1;
    return markup`<details ${marks.of(group.hosts)}${isOpen && markup` open`}>
<summary class="hosts"><b>${hostList(group.hosts)}</b> <span class="${group.isOdd ? 'badge odd' : 'quiet'}">${shareText(group, changes)}</span></summary>
<pre class="diff">${group.text.split('\n').map(diffLine)}</pre></details>\n`;
  });
  const others = leftOut.flatMap(({ hosts }) => hosts);
  const rest =
    leftOut.length > 0 &&
    markup`<p class="hosts" ${marks.of(others)}>Not shown: ${counted(leftOut.length, 'more different change')}, on ${hostList(others)}. --plan shows them all.</p>`;
  const done =
    ranForReal(review, task) &&
    markup`<p class="hosts"><span class="badge odd">This has been done: the task has check_mode: false</span></p>`;
  return markup`<article class="card">${taskHeading(task)}${done}${parts}${rest}</article>\n`;
}

function diffLine(line: string): Content {
  const kind = LINE_CLASSES[line.charAt(0)];
  const text = kind === 'heading' ? line.slice(3) || '⋯' : kind === 'words' ? line.slice(2) : line;
  return kind ? markup`<span class="${kind}">${text}\n</span>` : markup`<span>${text}\n</span>`;
}

function taskHeading(task: TaskInfo): Content {
  return markup`<h3>${task.isHandler && markup`<em>handler</em> `}${task.name} <span class="place">${placeOf(task)}</span></h3>`;
}
