import { PluginRegistry } from '../plugin-table.js';
import type { Lookup } from '../plugin.js';
import { commandLookups } from './commands.js';
import { fileLookups } from './files.js';
import { firstFoundLookups } from './first-found.js';
import { listLookups } from './lists.js';
import { passwordLookups } from './password.js';
import { sequenceLookups } from './sequence.js';
import { variableLookups } from './variables.js';

// Ansible leads the short names from before the collections to community.general.
const registry = new PluginRegistry(
  [commandLookups, fileLookups, firstFoundLookups, listLookups, passwordLookups, sequenceLookups, variableLookups],
  (name) => `community.general.${name}`,
);

export function findLookup(name: string): Lookup | undefined {
  return registry.find(name);
}

export function lookupNames(): string[] {
  return registry.names();
}
