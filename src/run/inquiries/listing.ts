import { hostsMatching, inPlayOrder } from '../../engine/play/host-order.js';
import type { PreparedPlay } from '../../engine/play/prepared-play.js';
import type { Run } from '../../engine/run.js';
import { attemptOr } from '../../errors/attempt.js';
import { referencesAt } from '../../playbook/fields.js';
import { writtenName, writtenTitle } from '../../playbook/selection.js';
import type { Node, Play, Task } from '../../playbook/tree.js';
import { nodesOf } from '../../playbook/walk.js';
import { oneLine } from '../../report/printable.js';
import { repr } from '../../values/print.js';
import { playKeywords } from '../preflight.js';
import type { Inquiry } from '../request.js';
import type { PreparedPlaybook } from '../run-playbooks.js';
import { handlerListing } from './handler-listing.js';

/** `--list-hosts`, `--list-tasks` and `--list-tags` in Ansible's layout, and `--list-handlers` in the same. */
export function playbookListing(run: Run, { name, plays }: PreparedPlaybook, asked: ReadonlySet<Inquiry>): string[] {
  const heading = ['', `playbook: ${name}`];
  if (asked.has('syntax-check') && asked.size === 1) return heading;
  return [...heading, ...plays.flatMap((play, index) => playListing(run, play, index + 1, asked))];
}

function playListing(run: Run, prepared: PreparedPlay, number: number, asked: ReadonlySet<Inquiry>): string[] {
  const { play } = prepared;
  const keywords = playKeywords(run, prepared);
  const written = referencesAt(play.source, 'hosts').map(({ name }) => name);
  const patterns = attemptOr(written, () => keywords.texts('hosts'));
  const title = attemptOr(play.title, () => keywords.text('name') || patterns.join(','));
  const tasks = listedTasks(nodesOf(play)).filter((task) => run.filter.selects(task));
  const lines = ['', `  play #${number} (${patterns.join(',')}): ${oneLine(title)}\tTAGS: ${tagList([play])}`];
  if (asked.has('list-hosts')) {
    const hosts = inPlayOrder(hostsMatching(keywords.texts('hosts'), run), play, keywords);
    lines.push(`    pattern: ${repr(patterns)}`, `    hosts (${hosts.length}):`);
    for (const host of hosts) lines.push(`      ${oneLine(host)}`);
  }
  if (asked.has('list-tasks')) {
    lines.push('    tasks:');
    for (const task of tasks) {
      const label = writtenName(task) === undefined ? task.action.name : writtenTitle(task);
      lines.push(`      ${oneLine(label)}\tTAGS: ${tagList([task])}`);
    }
  }
  if (asked.has('list-tags')) lines.push(`      TASK TAGS: ${tagList(tasks)}`);
  return asked.has('list-handlers') ? [...lines, ...handlerListing(prepared)] : lines;
}

/** As in Ansible, those of a `rescue` or `always` are left out. */
function listedTasks(nodes: readonly Node[]): Task[] {
  return nodes.flatMap((node) => (node.kind === 'task' ? [node] : listedTasks(node.body)));
}

function tagList(holders: readonly (Task | Play)[]): string {
  return `[${[...new Set(holders.flatMap(({ scope }) => scope.tags))].toSorted().join(', ')}]`;
}
