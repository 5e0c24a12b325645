import { HandlerTable } from '../handlers/table.js';
import type { Play, Task } from '../playbook/tree.js';
import { HostRun } from './host-run.js';
import { Inclusions } from './inclusions.js';
import type { Keywords } from './keywords.js';
import type { PlaySettings } from './play/play-settings.js';
import { nameHandlers, type PreparedPlay } from './play/prepared-play.js';
import type { Roster } from './play/roster.js';
import type { Run } from './run.js';
import type { PlayVariables } from '../vars/play-variables.js';

/** What all batches of a play share. */
export interface OpenPlay {
  readonly run: Run;
  readonly prepared: PreparedPlay;
  readonly settings: PlaySettings;
  readonly variables: PlayVariables;
  readonly keywords: Keywords;
  readonly roster: Roster;
}

/** One pass through a play, for the hosts that `serial` gives it. Every change to another host's course is made here. */
export class Batch {
  readonly run: Run;
  readonly prepared: PreparedPlay;
  readonly settings: PlaySettings;
  readonly variables: PlayVariables;
  readonly roster: Roster;
  readonly play: Play;
  readonly hosts: readonly HostRun[];
  readonly table: HandlerTable;
  readonly inclusions = new Inclusions(this);
  readonly size: number;
  /** Those that have failed with no `rescue`. */
  readonly failed = new Set<HostRun>();
  /** Set when it was cut short for all hosts. */
  ending: 'end_batch' | 'end_play' | 'too-many-failed' | undefined;
  /** The first of its hosts has needed a connection, and the others were asked to make theirs. */
  hasConnected = false;
  private fault: { readonly error: unknown } | undefined;

  constructor({ run, prepared, settings, variables, roster }: OpenPlay, names: readonly string[]) {
    this.run = run;
    this.prepared = prepared;
    this.settings = settings;
    this.variables = variables;
    this.roster = roster;
    const selects = (task: Task, host: string): boolean => this.selects(task, host);
    roster.startBatch(names);
    this.play = prepared.play;
    this.size = names.length;
    this.hosts = names.filter((name) => !roster.isLost(name)).map((name) => new HostRun(name, selects));
    this.table = new HandlerTable(nameHandlers(this.play.handlers, variables));
  }

  /** Nothing new may start. */
  get isHalted(): boolean {
    return this.fault !== undefined || this.run.stop.aborted;
  }

  get haltedBecause(): string | undefined {
    return this.fault ? 'an error ended the run' : this.run.stop.aborted ? 'the run was interrupted' : undefined;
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
    this.remove(host, why);
    return false;
  }

  /** An unreachable host runs no `rescue`, `always` or handler. */
  lose(host: HostRun): void {
    this.run.unreachableHosts.add(host.name);
    host.leftBecause = undefined;
    host.cursor.isSuspended = true;
    this.remove(host, 'the host was unreachable');
  }

  /** A host that is unreachable or in its `always` goes on from there. One that has left is back in the next play. */
  clearErrors(): void {
    for (const host of this.failed) host.cursor.forgetFailure();
    this.failed.clear();
    for (const { cursor } of this.hosts) cursor.isSuspended = false;
    for (const name of this.roster.all) {
      this.run.failedHosts.delete(name);
      this.run.unreachableHosts.delete(name);
    }
  }

  end(host: HostRun, why: string): void {
    host.cursor.restart([]);
    this.remove(host, why);
  }

  endAll(ending: 'end_batch' | 'end_play'): void {
    this.ending = ending;
    for (const host of this.hosts) {
      host.cursor.restart([]);
      host.leftBecause ??= `meta: ${ending} ended the play for it`;
    }
  }

  private remove(host: HostRun, why: string): void {
    host.leftBecause ??= why;
    this.roster.remove(host.name);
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
