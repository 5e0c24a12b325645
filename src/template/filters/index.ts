import { PluginRegistry } from '../plugin-table.js';
import type { Filter } from '../plugin.js';
import { logicFilters } from './logic.js';

const registry = new PluginRegistry([logicFilters]);

export function findFilter(name: string): Filter | undefined {
  return registry.find(name);
}

export function filterNames(): string[] {
  return registry.names();
}
