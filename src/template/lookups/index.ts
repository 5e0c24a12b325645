import { PluginRegistry } from '../plugin-table.js';
import type { Lookup } from '../plugin.js';
import { listLookups } from './lists.js';

const registry = new PluginRegistry([listLookups]);

export function findLookup(name: string): Lookup | undefined {
  return registry.find(name);
}

export function lookupNames(): string[] {
  return registry.names();
}
