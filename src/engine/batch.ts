import { evaluate, withoutEffects } from '../effects/evaluation.js';
import { attempt, attemptOr } from '../errors/attempt.js';
import type { BatchContext, Destination, PreparedPlay } from '../handlers/contract.js';
import type { Departure } from '../handlers/report.js';
import { HandlerTable } from '../handlers/table.js';
import type { ModuleSearch } from '../modules/module.js';
import type { Play, Task } from '../playbook/tree.js';
import type { RawDict } from '../values/raw-value.js';
import type { PlayVariables } from '../vars/play-variables.js';
import { HostRun } from './host-run.js';
import { Inclusions } from './inclusions.js';
import type { OpenPlay, PlaySettings } from './play/open-play.js';
import type { PlayHosts } from './play/play-hosts.js';
import { nameHandlers } from './play/prepared-play.js';
import type { Run } from './run.js';
import { searchOf } from './task/arguments.js';
import { delegateOf, destinationOf } from './task/destination.js';
import { TaskVariables } from './task/task-variables.js';

/** One pass through a play, for the hosts that `serial` gives it. Every change to another host's course is made here. */
export class Batch implements OpenPlay {
  readonly run: Run;
  readonly play: Play;
  readonly prepared: PreparedPlay;
  readonly settings: PlaySettings;
  readonly variables: PlayVariables;
  readonly playHosts: PlayHosts;
  readonly hosts: readonly HostRun[];
  readonly inclusions: Inclusions;
  readonly size: number;
  /** Those that have failed with no `rescue`. */
  readonly failed = new Set<HostRun>();
  /** Set when it was cut short for all hosts. */
  ending: 'end_batch' | 'end_play' | 'too-many-failed' | undefined;
  private readonly searches = new WeakMap<Task, { readonly roles: number; readonly search: ModuleSearch }>();
  private hasConnected = false;
  private fault: { readonly error: unknown } | undefined;

  constructor(opened: OpenPlay, names: readonly string[]) {
    const { run, play, prepared, settings, variables, playHosts } = opened;
    this.run = run;
    this.play = play;
    this.prepared = prepared;
    this.settings = settings;
    this.variables = variables;
    this.playHosts = playHosts;
    this.size = names.length;
    playHosts.startBatch(names);
    const handlers = nameHandlers(play.handlers, variables);
    const { info, durability, isTracked } = settings;
    const newContext = (): BatchContext => ({
      ...prepared,
      number: info.id,
      table: new HandlerTable(handlers),
      durability,
      isTracked,
    });
    // A host that is ahead under `free` must not put its use of a role in the place of the one that another is still in.
    const shared = info.strategy === 'linear' ? newContext() : undefined;
    this.inclusions = new Inclusions(opened);
    this.hosts = names
      .filter((name) => !playHosts.isLost(name) && !playHosts.isDropped(name))
      .map((name) => this.startHost(name, shared ?? newContext()));
  }

  variablesOf({ name, handlers }: HostRun, task: Task): TaskVariables {
    const walked: RawDict = new Map(this.run.options.handlersOnly ? [['ansible_check_mode', true]] : []);
    return TaskVariables.of(this, name, task, task.scope.inHandlers ? new Map(handlers.shownResults) : walked);
  }

  /** Where a task's module is looked for. That holds for all hosts, until an include brings another role. */
  searchOf(task: Task): ModuleSearch {
    const { sources } = this.run;
    const roles = sources.roleFolders.size;
    let known = this.searches.get(task);
    if (known?.roles !== roles)
      this.searches.set(task, (known = { roles, search: searchOf(task, this.play, sources) }));
    return known.search;
  }

  /** When the first host needs its connection, the others make theirs, without waiting for a fork. */
  connectAhead(task: Task): void {
    if (this.hasConnected) return;
    this.hasConnected = true;
    for (const { name } of this.hosts.filter(({ departure }) => departure === undefined)) {
      // A fault here is the task's to report, when it comes to that host.
      attempt(() => this.run.pool.connectAhead(withoutEffects(() => this.destinationOf(name, task)).target));
    }
  }

  /** Nothing new may start. */
  get isHalted(): boolean {
    return this.fault !== undefined || this.run.stop.aborted;
  }

  get halting(): Departure | undefined {
    return this.isHalted
      ? { why: this.fault ? 'an error ended the run' : 'the run was interrupted', isIntended: false }
      : undefined;
  }

  /** Keeps the first error that ends the run, so that tasks which are running can end before it is thrown. */
  halt(error: unknown): void {
    this.fault ??= { error };
  }

  throwIfFaulty(): void {
    if (this.fault) throw this.fault.error;
  }

  /** Sends a host to its `rescue` or `always`. Gives whether it is rescued. */
  fail(host: HostRun, why: string): boolean {
    const isRescued = host.cursor.isRescuable;
    host.hasFailed = true;
    host.cursor.fail();
    if (isRescued) return true;
    this.failed.add(host);
    this.run.failedHosts.add(host.name);
    this.remove(host, { why, isIntended: false });
    return false;
  }

  /** An unreachable host runs no `rescue`, `always` or handler. */
  lose(host: HostRun): void {
    this.run.unreachableHosts.add(host.name);
    host.departure = undefined;
    host.cursor.isSuspended = true;
    this.remove(host, { why: 'the host was unreachable', isIntended: false });
  }

  /** A host that is unreachable or in its `always` goes on from there. One that has left is back in the next play. */
  clearErrors(): void {
    for (const host of this.failed) host.cursor.forgetFailure();
    this.failed.clear();
    for (const { cursor } of this.hosts) cursor.isSuspended = false;
    for (const name of this.playHosts.all) {
      this.run.failedHosts.delete(name);
      this.run.unreachableHosts.delete(name);
    }
  }

  endHost(host: HostRun): void {
    this.endPlayFor(host, 'end_host');
    this.playHosts.remove(host.name);
  }

  /** The other hosts of the play run no further task, in this batch or a later one. */
  keepOnly(names: ReadonlySet<string>): void {
    for (const name of this.playHosts.all) if (!names.has(name)) this.playHosts.drop(name);
    for (const host of this.hosts.filter(({ name }) => !names.has(name))) {
      host.cursor.restart([]);
      host.departure ??= { why: 'the refreshed inventory no longer has it in the play', isIntended: false };
    }
  }

  endAll(ending: 'end_batch' | 'end_play'): void {
    this.ending = ending;
    for (const host of this.hosts) this.endPlayFor(host, ending);
  }

  /** Under `--handlers-only` the handlers that the operator named are all that the run is for, so they still run. */
  private endPlayFor(host: HostRun, action: string): void {
    const flushes = this.run.options.handlersOnly && host.departure === undefined;
    const queueRest = { kind: 'internal', run: () => host.handlers.beforeLastFlush() } as const;
    host.cursor.restart(flushes ? [queueRest, host.closingFlush] : []);
    host.departure ??= { why: `meta: ${action} ended the play for it`, isIntended: true };
  }

  private remove(host: HostRun, departure: Departure): void {
    host.departure ??= departure;
    this.playHosts.remove(host.name);
  }

  private startHost(name: string, batch: BatchContext): HostRun {
    const { run } = this;
    const handlers = run.handlers.forHost({
      name,
      run: run.handlers.context,
      batch,
      destinationOf: (task, { allowsEffects }) => {
        const find = (): Destination => this.destinationOf(name, task);
        return evaluate(() => attemptOr(undefined, allowsEffects ? find : () => withoutEffects(find)), run.abort);
      },
      variablesOf: (task) => this.variables.visible(name, task.scope),
    });
    return new HostRun(name, handlers, (task, host) => this.selects(task, host));
  }

  private destinationOf(host: string, task: Task): Destination {
    const variables = TaskVariables.of(this, host, task);
    return destinationOf(this, variables.delegatedTo(delegateOf(variables)));
  }

  private selects(task: Task, host: string): boolean {
    if (!this.run.filter.selects(task)) return false;
    if (task !== this.play.gatherFacts) return true;
    const { gathering } = this.settings;
    return (
      gathering === 'always' ||
      (gathering === 'if-unknown' && !this.run.variables.storeOf(host).facts.has('_ansible_facts_gathered'))
    );
  }
}
