import { randomUUID } from 'node:crypto';
import type { PlayInfo, RunEvent, TaskInfo } from '../../engine/events.js';
import type { Console } from '../console/console-reporter.js';
import { shownDiffs } from '../console/diff-text.js';
import type { ResultEvent } from '../console/result-line.js';
import type { Ending, Reporter } from '../reporter.js';
import type { EventData, RunnerChannel } from './channel.js';
import { diffData, hostData, resultData, resultEventName, resultOf, statsData, taskData } from './event-data.js';

/** A playbook, play or task. Events inside it carry its data and name it as their parent. */
interface Scope {
  readonly uuid: string | undefined;
  readonly data: EventData;
}

type Included = Extract<RunEvent, { kind: 'included' }>;

/** Gives ansible-runner the job events that it gets from Ansible, each with the console's text for it. */
export class RunnerReporter implements Reporter {
  private playbook: Scope = { uuid: undefined, data: {} };
  private play = this.playbook;
  private latest = this.playbook;
  private lockstep = true;
  private readonly tasks = new Map<number, Scope>();
  /** The task of each host that has not had its result yet. */
  private readonly awaited = new Map<string, Scope>();

  constructor(
    private readonly channel: RunnerChannel,
    private readonly console: Console,
    /** An ad hoc command tells of no play, and of its task only in the results. */
    private readonly isAdHoc = false,
  ) {}

  report(event: RunEvent): void {
    const print = (): void => this.console.report(event);
    switch (event.kind) {
      case 'playbook-start':
        return this.startPlaybook(event.path, print);
      case 'play-start':
        return this.isAdHoc ? print() : this.startPlay(event.play, print);
      case 'task-start':
        return this.startTask(event.task, event.hosts, print);
      case 'no-hosts-matched':
        return this.send('playbook_on_no_hosts_matched', this.play, {}, print);
      case 'no-hosts-left':
        return this.send('playbook_on_no_hosts_remaining', this.latest, {}, print);
      case 'host-start':
        return this.send('runner_on_start', this.scopeOf(event.task), { host: event.host }, print);
      case 'item-result':
      case 'host-result':
        return this.result(event);
      case 'retry':
        return this.send(
          'runner_retry',
          this.scopeOf(event.task),
          { host: event.host, res: resultOf(event.result) },
          print,
        );
      case 'included':
        return this.included(event, print);
      case 'handler-queued':
        return this.send(
          'playbook_on_notify',
          this.scopeOf(event.task),
          { host: event.host, handler: event.name },
          print,
        );
      case 'warning':
        return this.send('warning', this.latest, { warning: true }, print);
      case 'recap':
        this.latest = this.playbook;
        return this.send('playbook_on_stats', this.playbook, statsData(event.hosts, event.customStats), print);
      // ansible-runner makes a `verbose` event of each line that stands outside the markers.
      case 'output':
      case 'message':
      case 'queue-size':
      case 'run-end':
        return print();
    }
  }

  close(ending: Ending): Promise<void> | void {
    return this.console.close?.(ending);
  }

  private startPlaybook(path: string, print: () => void): void {
    const uuid = randomUUID();
    const data = { playbook: path, playbook_uuid: uuid };
    this.playbook = this.play = this.latest = { uuid, data };
    this.channel.send({ event: 'playbook_on_start', uuid, parent: undefined, data }, print);
  }

  private startPlay({ name, pattern, strategy }: PlayInfo, print: () => void): void {
    const uuid = randomUUID();
    const data = { ...this.playbook.data, play: name, play_uuid: uuid, play_pattern: pattern };
    this.play = this.latest = { uuid, data };
    this.lockstep = strategy === 'linear';
    this.tasks.clear();
    const parent = this.playbook.uuid;
    this.channel.send({ event: 'playbook_on_play_start', uuid, parent, data: { ...data, name, pattern } }, print);
  }

  private startTask(task: TaskInfo, hosts: readonly string[], print: () => void): void {
    // Hosts that go at their own pace each start the same task, where a handler in lockstep may run twice.
    const uuid = (this.lockstep ? undefined : this.tasks.get(task.id)?.uuid) ?? randomUUID();
    const scope = { uuid, data: { ...this.play.data, ...taskData(task, uuid) } };
    this.tasks.set(task.id, (this.latest = scope));
    for (const host of hosts) this.awaited.set(host, scope);
    if (this.isAdHoc) return print();
    const data = { ...scope.data, name: task.name, is_conditional: task.isHandler };
    this.channel.send({ event: 'playbook_on_task_start', uuid, parent: this.play.uuid, data }, print);
  }

  private result(event: ResultEvent): void {
    const scope = this.scopeOf(event.task);
    const diffs = shownDiffs(event);
    if (diffs.length > 0) {
      const data = { host: event.host, diff: diffData(diffs) };
      this.send('runner_on_file_diff', scope, data, () => this.console.reportDiffs(event));
    }
    if (event.kind === 'host-result') this.awaited.delete(event.host);
    this.send(resultEventName(event), scope, resultData(event), () => this.console.report({ ...event, diffs: [] }));
  }

  /** To Ansible an include that worked is also a result, and the stats count it. */
  private included({ what, hosts, label }: Included, print: () => void): void {
    const scope = this.awaited.get(hosts[0] ?? '') ?? this.latest;
    const res = { include: what, changed: false };
    for (const host of hosts) {
      if (label !== undefined) this.send('runner_item_on_ok', scope, { host, res });
      if (this.awaited.delete(host)) this.send('runner_on_ok', scope, { ...hostData(host, 0), res });
    }
    this.send('playbook_on_include', scope, { included_file: what }, print);
  }

  private scopeOf(task: TaskInfo): Scope {
    return this.tasks.get(task.id) ?? this.latest;
  }

  private send(event: string, scope: Scope, data: EventData, print?: () => void): void {
    this.channel.send({ event, uuid: randomUUID(), parent: scope.uuid, data: { ...scope.data, ...data } }, print);
  }
}
