import type { Position } from '../errors/position.js';
import type { HandlerAccount } from '../handlers/account.js';
import type { Status } from '../handlers/contract.js';
import type { Diff } from '../modules/module.js';
import type { RawDict } from '../values/raw-value.js';
import type { Dict, Value } from '../values/value.js';

export type { Diff, Status };
export type { HandlerAccount, HandlerCoverage, MissedHandler, PlannedHandler } from '../handlers/account.js';
export { isFailure } from '../handlers/contract.js';

/** All that a run tells the world. Results, diffs and labels under `no_log` are already censored. */
export type RunEvent =
  | { readonly kind: 'playbook-start'; readonly path: string; readonly playCount: number }
  /** Once for each batch of `serial`. */
  | { readonly kind: 'play-start'; readonly play: PlayInfo; readonly hosts: readonly string[] }
  | { readonly kind: 'no-hosts-matched' }
  | { readonly kind: 'no-hosts-left' }
  /** Under `linear` once for all its hosts, under `free` once for each. */
  | { readonly kind: 'task-start'; readonly task: TaskInfo; readonly hosts: readonly string[] }
  | { readonly kind: 'host-start'; readonly task: TaskInfo; readonly host: string }
  | ({ readonly kind: 'item-result'; readonly label: Value } & Report)
  /** After a loop's items it sums them up, and `looped` is set. */
  | ({
      readonly kind: 'host-result';
      readonly looped: boolean;
      readonly ignored: boolean;
      /** It failed, and a `rescue` takes it. */
      readonly rescued: boolean;
      readonly cost: Cost;
    } & Report)
  | {
      readonly kind: 'retry';
      readonly task: TaskInfo;
      readonly host: string;
      readonly left: number;
      readonly result: Dict;
    }
  /** A command's output as it comes, when that was asked for. */
  | { readonly kind: 'output'; readonly task: TaskInfo; readonly host: string; readonly text: string }
  | { readonly kind: 'included'; readonly what: string; readonly hosts: readonly string[]; readonly label?: Value }
  | { readonly kind: 'handler-queued'; readonly host: string; readonly name: string; readonly task: TaskInfo }
  /** A flush has taken the host's queue, or it was dropped; `waiting` names are left. */
  | { readonly kind: 'queue-size'; readonly host: string; readonly waiting: number }
  /** For stdout, at this verbosity or more. */
  | { readonly kind: 'message'; readonly text: string; readonly verbosity: number }
  | {
      readonly kind: 'warning';
      readonly message: string;
      readonly position?: Position | undefined;
      readonly hint?: string | undefined;
    }
  | { readonly kind: 'recap'; readonly hosts: ReadonlyMap<string, HostCounts>; readonly customStats: Dict }
  /** Always the last event, with a recap or without. */
  | { readonly kind: 'run-end'; readonly handlers: HandlerAccount };

export interface Report {
  readonly task: TaskInfo;
  readonly host: string;
  readonly delegate: { readonly name: string; readonly address: string } | undefined;
  readonly status: Status;
  /** As `register` would hold it. */
  readonly result: Dict;
  /** Printed at any verbosity, as the result of `debug` is. */
  readonly showsResult: boolean;
  /** Empty unless diffs were asked for. */
  readonly diffs: readonly Diff[];
  readonly managedFiles: readonly string[];
  /** A line for each change that was made, or that check mode predicts. */
  readonly changes: readonly string[];
  /** Skipped only because check mode cannot tell what it would do. */
  readonly unpredicted: boolean;
  /** Where a failure lies in the user's files, when that is known. */
  readonly fault?:
    | { readonly message: string; readonly position?: Position | undefined; readonly hint?: string | undefined }
    | undefined;
}

export interface Cost {
  readonly milliseconds: number;
  readonly roundTrips: number;
}

export interface PlayInfo {
  readonly id: number;
  readonly name: string;
  readonly pattern: string;
  readonly strategy: 'linear' | 'free' | 'host_pinned';
  readonly checkMode: boolean;
}

export interface TaskInfo {
  /** The same for every host that runs this task. */
  readonly id: number;
  /** As in the banner: rendered, with its role in front. */
  readonly name: string;
  /** The module or `meta`, `include_tasks`, `include_role`, as the task spells it. */
  readonly action: string;
  /** The short name of a native module or of one of the engine's own actions. */
  readonly builtin: string | undefined;
  readonly role: string | undefined;
  readonly position: Position;
  readonly isHandler: boolean;
  readonly checkMode: boolean;
  readonly tags: readonly string[];
  /** As written. */
  readonly notify: readonly string[];
  /** As written. Empty if `no_log` may be on. */
  readonly args: RawDict;
  readonly noLog: boolean;
}

export interface HostCounts {
  ok: number;
  changed: number;
  unreachable: number;
  failed: number;
  skipped: number;
  rescued: number;
  ignored: number;
}
