import type { Settings } from '../config/settings.js';
import type { Position } from '../errors/position.js';
import type { UserError } from '../errors/user-error.js';
import type { RawDict } from '../values/raw-value.js';
import type { FileLoader } from '../yaml/file-loader.js';
import type { Group, Host } from './group.js';

export interface InventoryContext {
  readonly settings: Settings;
  readonly files: FileLoader;
  readonly plugins?: InventoryPlugins;
  warn(message: string, position?: Position): void;
}

/** The vars plugin that reads `group_vars` and `host_vars`, which is native. */
export const HOST_GROUP_VARS = 'host_group_vars';

/** The hosts and groups that a plugin adds to. */
export interface GrowingInventory {
  readonly hosts: Map<string, Host>;
  readonly groups: Map<string, Group>;
  host(name: string): Host;
  group(name: string): Group;
}

/** Inventory plugins and vars plugins in Python. */
export interface InventoryPlugins {
  /** Gives `false` if the plugin does not take this source. Throws if it cannot be loaded, or fails. */
  parse(plugin: string, source: string, inventory: GrowingInventory, earlierSources: readonly string[]): boolean;
  /** A source could not be read, and the run goes on without it. */
  noteUnread(source: string, fault: UserError): void;
  /** All sources have been read. The vars plugins that run at this stage now add their variables. */
  finish(inventory: GrowingInventory, sourceFolders: readonly string[]): void;
  /** Those that run when a host's variables are read, lowest first, with `HOST_GROUP_VARS` in its place. */
  varsPlugins(): readonly string[];
  variablesOf(plugin: string, base: string, owner: Group | Host): RawDict;
}
