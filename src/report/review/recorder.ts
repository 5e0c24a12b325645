import { isFailure, type HandlerAccount, type RunEvent, type TaskInfo } from '../../engine/events.js';
import { describeFault } from '../../errors/user-error.js';
import type { ResultEvent } from '../console/result-line.js';
import { printable } from '../printable.js';
import type { Ending } from '../reporter.js';
import { TaskCosts } from '../task-costs.js';
import { AlikeFinder, HostTexts } from './alike.js';
import { changeText, hasDiff } from './change-text.js';
import { Failures } from './failures.js';
import { inNaturalOrder } from './host-list.js';
import {
  OUTCOMES,
  type ChangeGroup,
  type Outcome,
  type Review,
  type TaskChanges,
  type TaskOutcomes,
} from './review.js';

type HostResult = Extract<RunEvent, { kind: 'host-result' }>;

interface TaskRecord extends TaskOutcomes {
  readonly outcomes: Map<string, Outcome>;
  /** One text for each item of a loop, so that a host that differs in one item stands apart only in that. */
  readonly changes: HostTexts;
}

/** Keeps of a run what its review needs: a word for each task and host, and each different change once. */
export class Recorder {
  private readonly started = new Date();
  private readonly hosts = new Set<string>();
  private readonly changedHosts = new Set<string>();
  private readonly tasks = new Map<number, TaskRecord>();
  private readonly itemsSeen = new Map<string, { changed: boolean; unpredicted: boolean }>();
  private readonly failures = new Failures();
  private readonly costs = new TaskCosts();
  private readonly warnings = new Set<string>();
  private readonly notifications = new Map<number, Set<string>>();
  private play = '';
  private handlers: HandlerAccount | undefined;

  constructor(
    private readonly run: Pick<Review, 'subject' | 'check'>,
    private readonly diffContext: number,
  ) {}

  follow(event: RunEvent): void {
    this.failures.follow(event);
    this.costs.follow(event, performance.now());
    if (event.kind === 'play-start') {
      this.play = event.play.name;
      for (const host of event.hosts) this.hosts.add(host);
    } else if (event.kind === 'task-start') this.recordOf(event.task);
    else if (event.kind === 'item-result') this.item(event);
    else if (event.kind === 'host-result') this.result(event);
    else if (event.kind === 'handler-queued') this.notified(event.task, event.host);
    else if (event.kind === 'warning') this.warnings.add(printable(describeFault(event)));
    else if (event.kind === 'run-end') this.handlers = event.handlers;
  }

  review(ending: Ending): Review {
    const hosts = inNaturalOrder(this.hosts);
    const finder = new AlikeFinder(hosts);
    const tasks = [...this.tasks.values()].filter(({ outcomes }) => outcomes.size > 0);
    const changes = tasks.map((record) => changesOf(record, finder)).filter(({ groups }) => groups.length > 0);
    const hasOdd = ({ groups }: TaskChanges): number => Number(groups.some(({ isOdd }) => isOdd));
    return {
      ...this.run,
      ...ending,
      started: this.started,
      milliseconds: Date.now() - this.started.getTime(),
      hosts,
      tasks,
      changes: changes.sort((one, other) => hasOdd(other) - hasOdd(one)),
      changedHosts: this.changedHosts,
      failures: this.failures.groups(),
      handlers: this.handlers,
      notifications: this.notifications,
      costs: this.costs.slowestFirst(),
      warnings: [...this.warnings],
    };
  }

  private item(event: ResultEvent): void {
    const seen = this.itemsSeen.get(event.host) ?? { changed: false, unpredicted: false };
    this.itemsSeen.set(event.host, seen);
    if (isChange(event)) this.addChange(event);
    seen.changed ||= isChange(event);
    seen.unpredicted ||= event.unpredicted;
  }

  private result(event: HostResult): void {
    const { host } = event;
    const items = this.itemsSeen.get(host);
    this.itemsSeen.delete(host);
    if (isChange(event) && !items?.changed) this.addChange(event);
    const { outcomes } = this.recordOf(event.task);
    // A handler may run twice on a host.
    const all = [outcomeOf(event), outcomes.get(host), items?.unpredicted ? 'unpredicted' : undefined];
    outcomes.set(host, OUTCOMES.findLast((outcome) => all.includes(outcome)) ?? 'skipped');
  }

  private notified({ id }: TaskInfo, host: string): void {
    this.notifications.set(id, (this.notifications.get(id) ?? new Set<string>()).add(host));
  }

  private addChange(event: ResultEvent): void {
    this.changedHosts.add(event.host);
    const text = changeText(event, this.diffContext);
    // That a handler runs is said with the handlers.
    if (event.task.isHandler && !hasDiff(text)) return;
    this.recordOf(event.task).changes.add(event.host, text);
  }

  private recordOf(task: TaskInfo): TaskRecord {
    const record = this.tasks.get(task.id) ?? { task, play: this.play, outcomes: new Map(), changes: new HostTexts() };
    this.tasks.set(task.id, record);
    return record;
  }
}

/** A command that fails says `changed` too, and is told of with the failures. */
function isChange(event: ResultEvent): boolean {
  return (
    event.status === 'changed' || (isFailure(event) && event.result.get('changed') === true && event.diffs.length > 0)
  );
}

function outcomeOf({ status, ignored, rescued, unpredicted }: HostResult): Outcome {
  return ignored ? 'ignored' : rescued ? 'rescued' : unpredicted ? 'unpredicted' : status;
}

/** What the same hosts change in several items makes one group. */
function changesOf({ task, outcomes, changes }: TaskRecord, finder: AlikeFinder): TaskChanges {
  const hostCount = [...outcomes.values()].filter((outcome) => outcome !== 'skipped').length;
  const alike = finder.groups(changes);
  const unchanged = hostCount - new Set(alike.flatMap(({ hosts }) => hosts)).size;
  const largest = alike.reduce((most, { hosts }) => Math.max(most, hosts.length), unchanged);
  const byHosts = new Map<string, ChangeGroup>();
  for (const { hosts, text } of alike) {
    const key = hosts.toSorted().join('\n');
    const earlier = byHosts.get(key);
    byHosts.set(key, { hosts, isOdd: hosts.length * 2 <= largest, text: earlier ? `${earlier.text}\n${text}` : text });
  }
  return { task, hostCount, groups: [...byHosts.values()].sort((one, other) => one.hosts.length - other.hosts.length) };
}
