import { PluginRegistry } from '../plugin-table.js';
import type { Test } from '../plugin.js';
import { typeTests } from './types.js';

const registry = new PluginRegistry([typeTests]);

export function findTest(name: string): Test | undefined {
  return registry.find(name);
}

export function testNames(): string[] {
  return registry.names();
}
