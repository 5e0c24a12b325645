import { oneLine } from '../printable.js';
import type { FailureGroup } from '../review/failures.js';
import { hostList } from '../review/host-list.js';
import { unpredictedTasks, type Review, type TaskChanges } from '../review/review.js';
import {
  counted,
  durationText,
  handlerSections,
  placeOf,
  ranForReal,
  shareText,
  totalsText,
  verdictText,
} from '../review/wording.js';

/** GitHub takes 65,536 characters in a comment, and a workflow may add some of its own. */
const LONGEST = 60_000;
const LINES_OF_A_BLOCK = 60;
const LONGEST_LINE = 500;
const GROUPS_OF_A_TASK = 10;
const HOSTS_NAMED = 20;

interface Section {
  readonly title: string;
  readonly entries: readonly string[];
}

/** A run in a pull request's comment. What came from a playbook or a host stands only in code, where no markup, link or mention works. */
export function markdownReport(review: Review): string {
  const head = `## ${verdictText(review)}: ${code(review.subject)}\n\n${totalsText(review)} Took ${durationText(review.milliseconds)}${review.check ? ', in check mode' : ''}.\n`;
  const sections: Section[] = [
    { title: 'Error', entries: review.error === undefined ? [] : [block(review.error, 'text')] },
    { title: 'Failures', entries: review.failures.map(failureEntry) },
    ...handlerSections(review).map(({ title, lines }) => ({
      title,
      entries: lines.map(
        ({ handler, hosts, reason }) => `- ${code(handler)} on ${hostsCode(hosts)}: ${code(reason)}\n`,
      ),
    })),
    {
      title: 'Tasks that check mode could not predict',
      entries: unpredictedTasks(review).map(({ task, hosts }) => `- ${code(task.name)} on ${hostsCode(hosts)}\n`),
    },
    { title: 'Changes', entries: review.changes.map((changes) => changesEntry(changes, review)) },
  ];
  return fitted(
    head,
    sections.filter(({ entries }) => entries.length > 0),
  );
}

/** Each section may take an even share of the room that those before it have left. */
function fitted(head: string, sections: readonly Section[]): string {
  let text = head;
  for (const [index, { title, entries }] of sections.entries()) {
    const limit = text.length + (LONGEST - text.length) / (sections.length - index);
    text += `\n### ${title}\n\n`;
    let leftOut = 0;
    for (const entry of entries) {
      if (text.length + entry.length <= limit) text += entry;
      else leftOut++;
    }
    if (leftOut > 0) text += `\n**${leftOut} more did not fit in a comment.** An \`.html\` report has them.\n`;
  }
  return text.replace(/\n+$/, '\n');
}

function failureEntry({ task, status, cause, hosts }: FailureGroup): string {
  const where = `${hostsCode(hosts)} (${counted(hosts.length, 'host')}, ${status})`;
  return `${code(task.name)} on ${where}\n\n${block(cause, 'text')}\n`;
}

function changesEntry(changes: TaskChanges, review: Review): string {
  const { task, groups } = changes;
  const leftOut = groups.length - GROUPS_OF_A_TASK;
  // The last group is the largest, and shows what the others differ from.
  const shown = leftOut > 0 ? [...groups.slice(0, GROUPS_OF_A_TASK - 1), ...groups.slice(-1)] : groups;
  return [
    `#### ${code(task.name)} (${code(placeOf(task))})\n\n`,
    ranForReal(review, task) ? '**This has been done:** the task has `check_mode: false`.\n\n' : '',
    ...shown.map((group) => {
      const share = shareText(group, changes);
      return `${hostsCode(group.hosts)} (${group.isOdd ? `**${share}**` : share})\n\n${block(group.text, 'diff')}\n`;
    }),
    leftOut > 0 ? `**Not shown: ${counted(leftOut, 'more different change')}.**\n\n` : '',
  ].join('');
}

function hostsCode(hosts: readonly string[]): string {
  return code(hostList(hosts, HOSTS_NAMED));
}

function code(text: string): string {
  const line = shortened(oneLine(text)).trim() || ' ';
  const ticks = ticksAround(line, 1);
  return line.includes('`') ? `${ticks} ${line} ${ticks}` : `${ticks}${line}${ticks}`;
}

function block(text: string, language: string): string {
  const lines = text.split('\n');
  const leftOut = lines.length - LINES_OF_A_BLOCK;
  const shown = [
    ...lines.slice(0, LINES_OF_A_BLOCK).map(shortened),
    ...(leftOut > 0 ? [`… ${counted(leftOut, 'more line')}`] : []),
  ].join('\n');
  const fence = ticksAround(shown, 3);
  return `${fence}${language}\n${shown}\n${fence}\n`;
}

/** More backticks than the text has in a row, so that it cannot end the code. */
function ticksAround(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

function shortened(line: string): string {
  return line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line;
}
