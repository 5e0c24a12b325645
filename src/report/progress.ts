import type { RunEvent } from '../engine/events.js';
import { oneLine } from './printable.js';
import { textWidth, truncate } from './text-width.js';

const SEPARATOR = ' · ';
/** Columns of a task's name: what is worth more than the details beside it, and what is worth anything. */
const READABLE_NAME = 24;
const SHORTEST_NAME = 8;
const HOSTS_NAMED = 3;

interface Running {
  readonly task: string;
  readonly since: number;
}

/** Where a run stands, in one line. */
export class Progress {
  private lockstep = true;
  private hosts = 0;
  private done = 0;
  /** In the order that they started. */
  private readonly running = new Map<string, Running>();
  private readonly queues = new Map<string, { readonly left: number; readonly added: Set<string> }>();

  follow(event: RunEvent, now: number): void {
    if (event.kind === 'play-start') {
      this.lockstep = event.play.strategy === 'linear';
      this.begin(event.hosts);
      this.queues.clear();
    } else if (event.kind === 'task-start') {
      if (this.lockstep) this.begin(event.hosts);
    } else if (event.kind === 'host-start') {
      this.running.delete(event.host);
      this.running.set(event.host, { task: event.task.name, since: now });
    } else if (event.kind === 'host-result') {
      this.finish(event.host);
    } else if (event.kind === 'included') {
      for (const host of event.hosts) this.finish(host);
    } else if (event.kind === 'handler-queued') {
      const queue = this.queues.get(event.host) ?? { left: 0, added: new Set() };
      this.queues.set(event.host, queue);
      queue.added.add(event.name);
    } else if (event.kind === 'queue-size') {
      this.queues.set(event.host, { left: event.waiting, added: new Set() });
    } else if (event.kind === 'recap' || event.kind === 'run-end') {
      this.begin([]);
    }
  }

  /** Empty while no task runs. What matters least is left out until the rest fits. */
  line(columns: number, now: number): string {
    const [oldest] = this.running.values();
    if (oldest === undefined) return '';
    const queued = [...this.queues.values()].reduce((sum, { left, added }) => sum + left + added.size, 0);
    const count = `${this.lockstep ? this.done : this.running.size}/${this.hosts}`;
    const hosts = `${count} hosts ${this.lockstep ? 'done' : 'busy'}`;
    const handlers = queued > 0 ? [`${queued} ${queued === 1 ? 'handler' : 'handlers'} queued`] : [];
    const shortHandlers = queued > 0 ? [`${queued} queued`] : [];
    const name = oneLine(oldest.task);
    const time = ` ${duration(now - oldest.since)}`;
    const fitted = (before: string, after: readonly string[], shortestName: number): string | undefined => {
      const rest = after.join(SEPARATOR);
      const room = columns - textWidth(before + SEPARATOR + rest);
      return room < Math.min(textWidth(name), shortestName)
        ? undefined
        : before + SEPARATOR + truncate(name, room) + rest;
    };
    return (
      fitted(hosts, [`: ${this.runners(oldest.task, now)}`, ...handlers], READABLE_NAME) ??
      fitted(hosts, [time, ...handlers], READABLE_NAME) ??
      fitted(count, [time, ...shortHandlers], SHORTEST_NAME) ??
      truncate([count, time.trim(), ...shortHandlers].join(SEPARATOR), columns)
    );
  }

  /** The hosts that have been at a task longest, and how many others are busy. */
  private runners(task: string, now: number): string {
    const named = [...this.running].filter(([, running]) => running.task === task).slice(0, HOSTS_NAMED);
    const others = this.running.size - named.length;
    const list = named.map(([host, { since }]) => `${oneLine(host)} ${duration(now - since)}`).join(', ');
    return others > 0 ? `${list}, +${others}` : list;
  }

  private begin(hosts: readonly string[]): void {
    this.hosts = hosts.length;
    this.done = 0;
    this.running.clear();
  }

  private finish(host: string): void {
    if (this.running.delete(host)) this.done++;
  }
}

function duration(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  return seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m${String(seconds % 60).padStart(2, '0')}s`;
}
