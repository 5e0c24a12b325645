// What the engine tells the handler rules, as values. The rules know nothing else of it.
import type { Position } from '../errors/position.js';
import type { UserError } from '../errors/user-error.js';
import type { HostPool } from '../host/pool.js';
import type { Target } from '../host/target.js';
import type { Outline } from '../playbook/outline.js';
import type { Play, Task } from '../playbook/tree.js';
import type { Variables } from '../template/contract.js';
import type { Dict, Value } from '../values/value.js';
import type { Definition } from '../vars/layers.js';
import type { Subscriptions } from './subscriptions.js';
import type { HandlerTable } from './table.js';

/** What the operator asked for. */
export interface HandlerOptions {
  readonly check: boolean;
  readonly notify: readonly string[];
  /** The number of the one play that `notify` is for. */
  readonly notifyPlay: number | undefined;
  readonly notifyAll: boolean;
  readonly handlersOnly: boolean;
  readonly adoptHandlers: boolean;
}

export interface RunContext {
  readonly options: HandlerOptions;
  readonly errorOnMissingHandler: boolean;
  /** Tags or flags may leave out some tasks of a play. */
  readonly isPartial: boolean;
  readonly pool: Pick<HostPool, 'access' | 'token'>;
  readonly abort: AbortSignal;
  /** `user@controller`. */
  readonly operator: string;
  isInInventory(host: string): boolean;
  /** A task has put it into the inventory. */
  wasAdded(host: string): boolean;
  /** Each message is given once a run. */
  warn(message: string, position?: Position): void;
  say(text: string, verbosity: number): void;
}

/** A play with all that can be known of it before it runs. */
export interface PreparedPlay {
  readonly play: Play;
  readonly outline: Outline;
  /** The table as it will be once every include that could be opened has run. */
  readonly fullTable: HandlerTable;
  readonly subscriptions: Subscriptions;
}

/** `best-effort` is the default: a record that cannot be kept is in no task's way. */
export type Durability = 'off' | 'best-effort' | 'required';

export interface BatchContext extends PreparedPlay {
  /** The play's place in the run, from 1. */
  readonly number: number;
  readonly table: HandlerTable;
  readonly durability: Durability;
  readonly isTracked: boolean;
}

export interface HostContext {
  readonly name: string;
  readonly run: RunContext;
  readonly batch: BatchContext;
  /** Where a task would act, if that can be told without running it, and without a lookup unless those are allowed. */
  destinationOf(task: Task, options: { readonly allowsEffects: boolean }): Promise<Destination | undefined>;
  variablesOf(task: Task): Variables;
}

/** The machine and the user that a task acts as. */
export interface Destination {
  readonly target: Target;
  /** An error if it cannot be rendered, as before the facts that it reads are gathered. */
  readonly stateDir: string | UserError | undefined;
  readonly isDelegated: boolean;
}

/** A dynamic include that a host is inside, for one item of its loop. */
export interface IncludeEntry {
  readonly task: Task;
  readonly item: Value | undefined;
  /** What it loaded. Hosts that include the same thing share the list. */
  readonly tasks: readonly Task[];
  /** Done once the host has come through all items of the include. */
  readonly afterwards: (() => Promise<void>)[];
}

/** A task that a host has come to. */
export interface TaskStep {
  readonly task: Task;
  readonly id: number;
  /** As in its banner. */
  readonly title: string;
  /** Outermost first. */
  readonly includes: readonly IncludeEntry[];
  /** A failure would come to a `rescue`. */
  isRescuable(): boolean;
  /** Tells the world that a name was queued. */
  queued(name: string): void;
}

/** A task that has no loop, or one item of one that has, once its `when` has held. */
export interface ItemCall {
  readonly item: Value | undefined;
  readonly checkMode: boolean;
  /** An error if it needs the task's own result. */
  readonly notify: readonly string[] | UserError;
  readonly triggers: { readonly value: Value; readonly readsItem: boolean } | undefined;
  /** `debug`, `set_fact` and their kin need none. */
  readonly needsHost: boolean;
  readonly isDelegated: boolean;
  /** Its change does not go through the host's shell, so nothing can travel in front of it. */
  readonly changesFromController: boolean;
  readonly reboots: boolean;
  /** A command says `changed` however it ends. Of a Python module, only its own word is known. */
  readonly runs: 'command' | 'python' | 'native';
  destination(): Destination;
}

export type Status = 'ok' | 'changed' | 'skipped' | 'failed' | 'unreachable';

/** What came of a task on a host, or of one item of its loop. */
export interface TaskEnd {
  readonly status: Status;
  /** As `register` holds it. */
  readonly result: Dict;
  /** The host was changed or may have been, whatever the status says. */
  readonly mayHaveChanged?: boolean;
  /** A failure that `ignore_errors` or `ignore_unreachable` lets pass. */
  readonly isIgnored?: boolean;
  /** The run was told to stop before the task's last item or attempt. */
  readonly isInterrupted?: boolean;
  /** Set if `when` or an empty loop skipped all of it. */
  readonly skip?: Skip | undefined;
  /** The names in `notify`. */
  readonly notifications?: readonly string[] | undefined;
  /** Set for a whole loop. */
  readonly items?: readonly TaskEnd[];
  /** Set for an item. */
  readonly item?: Value | undefined;
}

export interface Skip {
  /** As written. */
  readonly condition: string;
  /** What it read by name, with `undefined` for what is not set. Without any answer, it looked outside the variables. */
  reads(): ReadonlyMap<string, Definition | undefined> | undefined;
}

export function isFailure({ status }: { readonly status: Status }): boolean {
  return status === 'failed' || status === 'unreachable';
}
