import type { Settings } from '../config/settings.js';
import type { HandlerOptions } from '../handlers/contract.js';
import type { RunHandlers } from '../handlers/run-handlers.js';
import type { HostPool } from '../host/pool.js';
import type { Inventory } from '../inventory/inventory.js';
import type { ActionPlugins } from '../modules/module.js';
import type { Sources } from '../playbook/loading.js';
import type { Task } from '../playbook/tree.js';
import type { TemplateServices } from '../template/contract.js';
import type { RunVariables } from '../vars/run-variables.js';
import type { RunEvent, TaskInfo } from './events.js';
import type { MachineChanges } from './machine-changes.js';
import type { Stats } from './stats.js';
import type { Prompt, TaskFilter } from './task-filter.js';

/** What the operator asked for, beyond settings. */
export interface RunOptions extends HandlerOptions {
  readonly diff: boolean;
  readonly live: boolean;
  /** The hosts that `--limit` leaves. */
  readonly limit: Pick<ReadonlySet<string>, 'has'> | undefined;
  /** Events hold what `no_log` would hide. */
  readonly showsSecrets: boolean;
  /** Whether the host is to fail after this task has changed it. */
  readonly failsAfter: ((task: TaskInfo, host: string) => boolean) | undefined;
  readonly passwords: { readonly connection?: string | undefined; readonly become?: string | undefined };
}

/** The user's files and variables: all that is needed to read a play without running it. */
export interface Project {
  readonly settings: Settings;
  readonly inventory: Inventory;
  readonly variables: RunVariables;
  readonly services: TemplateServices;
  readonly sources: Sources;
  readonly actionPlugins: ActionPlugins;
}

/** What all plays of a run share. */
export interface Run extends Project {
  readonly options: RunOptions;
  readonly filter: TaskFilter;
  readonly pool: HostPool;
  readonly machines: MachineChanges;
  readonly stats: Stats;
  readonly handlers: RunHandlers;
  /** `user@controller`. */
  readonly operator: string;
  /** Hosts that later plays leave out. */
  readonly failedHosts: Set<string>;
  readonly unreachableHosts: Set<string>;
  /** Start nothing new. */
  readonly stop: AbortSignal;
  /** End running tasks too. */
  readonly abort: AbortSignal;
  readonly prompt: Prompt;
  /** A number for the task, the same for every host. */
  idOf(task: Task): number;
  emit(event: RunEvent): void;
  /** Settles when the reader of events has caught up. */
  drained(): Promise<void> | undefined;
}
