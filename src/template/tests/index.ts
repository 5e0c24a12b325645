import { PluginRegistry } from '../plugin-table.js';
import type { Test } from '../plugin.js';
import { comparisonTests } from './comparisons.js';
import { fileTests } from './files.js';
import { ipAddressTests } from './ip-addresses.js';
import { patternTests } from './patterns.js';
import { resultTests } from './results.js';
import { typeTests } from './types.js';
import { versionTests } from './versions.js';

const registry = new PluginRegistry([
  comparisonTests,
  fileTests,
  ipAddressTests,
  patternTests,
  resultTests,
  typeTests,
  versionTests,
]);

export function findTest(name: string): Test | undefined {
  return registry.find(name);
}

export function testNames(): string[] {
  return registry.names();
}
