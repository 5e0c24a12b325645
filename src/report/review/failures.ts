import { isFailure, type RunEvent, type TaskInfo } from '../../engine/events.js';
import { toText } from '../../values/print.js';
import type { ResultEvent } from '../console/result-line.js';
import { isCensored } from '../console/shown-result.js';
import { printable } from '../printable.js';
import { AlikeFinder, HostTexts } from './alike.js';
import { labelText } from './change-text.js';

const OUTPUT_LINES = 5;
const ITEMS = 3;
const LONGEST_LINE = 400;
const ADDRESS = /\b\d{1,3}(?:\.\d{1,3}){3}(?::\d+| port \d+)?\b/g;

/** Hosts that one task stopped for one reason. */
export interface FailureGroup {
  readonly task: TaskInfo;
  readonly status: 'failed' | 'unreachable';
  /** Lines that are safe to print. */
  readonly cause: string;
  readonly hosts: readonly string[];
}

interface TaskFailures extends Pick<FailureGroup, 'task' | 'status'> {
  readonly causes: Map<string, string>;
}

/** The failures of a run that nothing ignored or rescued. */
export class Failures {
  private readonly byTask = new Map<string, TaskFailures>();
  private readonly failedItems = new Map<string, string[]>();

  follow(event: RunEvent): void {
    if (event.kind === 'item-result' && isFailure(event)) {
      const items = this.failedItems.get(event.host) ?? [];
      items.push(`item=${printable(labelText(event))}: ${causeOf(event)}`);
      this.failedItems.set(event.host, items);
    }
    if (event.kind !== 'host-result') return;
    const { host, task, status } = event;
    const items = this.failedItems.get(host);
    this.failedItems.delete(host);
    if ((status !== 'failed' && status !== 'unreachable') || event.ignored || event.rescued) return;
    const key = `${task.id} ${status}`;
    const failures = this.byTask.get(key) ?? { task, status, causes: new Map() };
    this.byTask.set(key, failures);
    failures.causes.set(host, items ? itemsText(items) : causeOf(event));
  }

  /** In the order that the tasks failed, and for each task the commonest cause first. */
  groups(): FailureGroup[] {
    return [...this.byTask.values()].flatMap(({ task, status, causes }) => {
      const texts = new HostTexts();
      const hidesAddresses = status === 'unreachable' && new Set(causes.values()).size > 1;
      for (const [host, cause] of causes) texts.add(host, hidesAddresses ? cause.replace(ADDRESS, 'ADDRESS') : cause);
      return new AlikeFinder([...causes.keys()])
        .groups(texts)
        .map(({ text, hosts }) => ({
          task,
          status,
          hosts,
          cause: hosts.length > 1 ? text : (causes.get(hosts[0] ?? '') ?? text),
        }))
        .sort((one, other) => other.hosts.length - one.hosts.length);
    });
  }
}

/** The message, and the end of what a command printed, where its reason usually stands. */
export function causeOf({ result, fault }: ResultEvent): string {
  if (isCensored(result)) return 'the reason is hidden by no_log';
  const field = (key: string): string => toText(result.get(key) ?? '').trim();
  const message = (fault?.message ?? field('msg')).replace(/^Task failed: /, '') || 'failed';
  const [first = '', ...rest] = message.split(/\r?\n/);
  const output = (field('stderr') || field('stdout')).split(/\r?\n/).filter((line) => !message.includes(line));
  const lines = [
    result.has('rc') && field('rc') !== '0' ? `${first} (rc=${field('rc')})` : first,
    ...rest.slice(0, OUTPUT_LINES),
    ...output.slice(-OUTPUT_LINES),
    ...(fault?.hint ? [`hint: ${fault.hint}`] : []),
  ];
  return printable(
    lines.map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line)).join('\n'),
  );
}

function itemsText(items: readonly string[]): string {
  return [...items.slice(0, ITEMS), ...(items.length > ITEMS ? [`and ${items.length - ITEMS} more items`] : [])].join(
    '\n',
  );
}
