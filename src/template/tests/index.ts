import type { PluginKind } from '../contract.js';
import { findFilter } from '../filters/index.js';
import { PluginRegistry } from '../plugin-table.js';
import type { Test } from '../plugin.js';
import { comparisonTests } from './comparisons.js';
import { fileTests } from './files.js';
import { ipAddressTests } from './ip-addresses.js';
import { patternTests } from './patterns.js';
import { resultTests } from './results.js';
import type { TestBody, TestTable } from './table.js';
import { typeTests } from './types.js';
import { urlTests } from './urls.js';
import { versionTests } from './versions.js';

const pluginTests: TestTable = {
  filter: isPluginName('filter', findFilter),
  test: isPluginName('test', findTest),
};

function isPluginName(kind: PluginKind, findNative: (name: string) => object | undefined): TestBody {
  return (name, _, { templater }) =>
    typeof name === 'string' &&
    (findNative(name) !== undefined || (templater.services.pythonPlugins?.has(kind, name) ?? false));
}

const registry = new PluginRegistry([
  pluginTests,
  comparisonTests,
  fileTests,
  ipAddressTests,
  patternTests,
  resultTests,
  typeTests,
  urlTests,
  versionTests,
]);

export function findTest(name: string): Test | undefined {
  return registry.find(name);
}

export function testNames(): string[] {
  return registry.names();
}
