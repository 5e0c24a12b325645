import type { HandlerAccount, HandlerCoverage, MissedHandler } from './account.js';
import { remedies, type Need } from './advice.js';
import type { Cause } from './cause.js';
import type { BatchContext, PreparedPlay, RunContext } from './contract.js';
import { mayAnswer } from './findings.js';
import type { Handler } from './handler.js';
import type { Leftover } from './queue.js';
import { placeOf } from './subscriptions.js';

/** Why a host did not come to the end of its play. */
export interface Departure {
  readonly why: string;
  /** The playbook ended the play for it, and a retry would do the same. */
  readonly isIntended: boolean;
}

/** A handler that did not run on a host. */
export interface Miss extends MissedHandler {
  /** Where it is known to be, if a command can run it. */
  readonly found: { readonly handler: Handler; readonly play: PreparedPlay } | undefined;
  /** What makes up for it: the same command, that with `--notify`, `--handlers-only`, or nothing that can be printed. */
  readonly remedy: 'retry' | 'retry-and-notify' | 'notify' | 'none';
}

/** What a host keeps of a notification. */
export interface Kept extends Pick<MissedHandler, 'since' | 'by'> {
  /** Tasks that depend on the change must run before the handler. */
  readonly needsTasks: boolean;
}

type Fate = HandlerCoverage['outcome'];

/** From least to most that can come of a handler. */
const FATES: readonly Fate[] = ['never notified', 'dropped', 'skipped', 'ran', 'failed'];

interface Coverage {
  readonly handler: Handler;
  fate: Fate;
  readonly notifiers: Set<number>;
  /** Where it ran, and for which tasks. Kept in check mode only. */
  readonly hosts: Set<string>;
  readonly tasks: Set<string>;
}

/** Keeps track of what becomes of every notification. */
export class HandlerReport {
  private readonly coverage = new Map<string, Coverage>();
  private readonly planned = new Set<Coverage>();
  private readonly dropped: Miss[] = [];
  private readonly cleared: MissedHandler[] = [];

  constructor(
    private readonly context: Pick<RunContext, 'options' | 'wasAdded'>,
    private readonly plays: readonly PreparedPlay[],
  ) {}

  expect(handlers: readonly Handler[]): void {
    for (const handler of handlers) this.coverageOf(handler);
  }

  /** A flush has come to the handler on this host. */
  note(host: string, handler: Handler, causes: readonly Cause[], fate: Fate): void {
    const coverage = this.coverageOf(handler);
    if (FATES.indexOf(fate) > FATES.indexOf(coverage.fate)) coverage.fate = fate;
    for (const { taskId } of causes) if (taskId !== undefined) coverage.notifiers.add(taskId);
    if (!this.context.options.check || fate === 'skipped' || fate === 'dropped') return;
    this.planned.add(coverage);
    coverage.hosts.add(host);
    for (const { task } of causes) coverage.tasks.add(task);
  }

  noteCleared(cleared: MissedHandler): void {
    this.cleared.push(cleared);
  }

  /** Takes a handler that a host's queue still holds when its play has ended. `owed` is what the host keeps of it. */
  drop(
    host: string,
    batch: BatchContext,
    { handler, causes, begun }: Leftover<Cause>,
    departure: Departure | undefined,
    owed: (cause: Cause) => Kept | undefined,
  ): void {
    this.note(host, handler, causes, begun ? 'failed' : 'dropped');
    const reason = departure?.why ?? (begun ? 'the handler failed' : 'its turn in the last flush had passed');
    const play = this.plays[batch.number - 1];
    for (const cause of new Map(causes.map((each) => [each.task, each])).values()) {
      const record = owed(cause);
      const isRetried =
        !this.context.options.handlersOnly &&
        !departure?.isIntended &&
        (departure !== undefined || record !== undefined);
      const byRecord = record !== undefined && cause.kind !== 'requested';
      const remedy = isRetried ? (byRecord ? 'retry' : 'retry-and-notify') : 'notify';
      this.dropped.push({
        host,
        handler: handler.title,
        task: cause.task,
        why: `${reason}${record ? '; it stays owed' : ''}`,
        isOwed: record !== undefined,
        ...record,
        found: play && { handler, play },
        // A check run changed nothing, so only what was owed before it needs making up for.
        remedy: this.context.options.check ? (record ? (record.needsTasks ? 'retry' : 'notify') : 'none') : remedy,
      });
    }
  }

  /** `owed` is what else is on the hosts, and `command` starts a command line that repeats the run. */
  close(owed: readonly Miss[], command: readonly string[]): HandlerAccount {
    const misses = [...this.dropped, ...owed];
    const missed = new Set(misses.flatMap(({ host, found }) => (found ? [keyOf(host, found.handler)] : [])));
    const plan = Array.from(this.planned, ({ handler, hosts, tasks }) => ({
      handler: handler.title,
      hosts: [...hosts],
      tasks: [...tasks],
    }));
    return {
      dropped: this.dropped.map(asMissed),
      owed: owed.map(asMissed),
      cleared: this.cleared,
      remedies: remedies(
        misses.flatMap((miss) => this.needOf(miss, missed)),
        command,
      ),
      plan: this.context.options.check ? plan : undefined,
      coverage: Array.from(this.coverage.values(), ({ handler, fate, notifiers }) => ({
        handler: handler.title,
        position: handler.task.position,
        outcome: fate,
        notifiers: [...notifiers],
      })),
    };
  }

  /** None where a command would also run a handler that the host did not miss. */
  private needOf({ host, handler: title, found, remedy, isOwed }: Miss, missed: ReadonlySet<string>): Need[] {
    // `--limit` could not name a host that `add_host` makes.
    if (remedy === 'none' || this.context.wasAdded(host)) return [];
    const handler = found ? placeOf(found.handler.task) : title;
    if (remedy === 'retry') return [{ host, handler, runsTasks: true, notify: undefined }];
    if (found === undefined) return [];
    const { fullTable } = found.play;
    const alike = fullTable.handlers.filter((other) => placeOf(other.task) === handler && other.title === title);
    // Without a record, nothing tells for which inclusion of a role its handler is meant.
    if (!isOwed && alike.length > 1 && !found.play.play.handlers.includes(found.handler.task)) return [];
    const known = alike.at(-1);
    const name = known ? fullTable.addressOf(known) : found.handler.name;
    if (name === undefined || fullTable.answer(name).some((other) => !missed.has(keyOf(host, other)))) return [];
    const isShared = this.plays.some((other) => other !== found.play && mayAnswer(other, name));
    const notify = { name, play: isShared ? this.plays.indexOf(found.play) + 1 : undefined };
    return [{ host, handler, runsTasks: remedy === 'retry-and-notify', notify }];
  }

  private coverageOf(handler: Handler): Coverage {
    const key = `${placeOf(handler.task)} ${handler.title}`;
    let coverage = this.coverage.get(key);
    if (coverage === undefined) {
      coverage = { handler, fate: 'never notified', notifiers: new Set(), hosts: new Set(), tasks: new Set() };
      this.coverage.set(key, coverage);
    }
    return coverage;
  }
}

function keyOf(host: string, { task, title }: Handler): string {
  return `${host}\0${placeOf(task)}\0${title}`;
}

function asMissed({ host, handler, task, why, isOwed, since, by }: MissedHandler): MissedHandler {
  return { host, handler, task, why, isOwed, since, by };
}
