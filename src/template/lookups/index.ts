import { PluginRegistry } from '../plugin-table.js';
import type { Lookup } from '../plugin.js';
import { collectionVersionLookups } from './collection-version.js';
import { commandLookups } from './commands.js';
import { dnsLookups } from './dns.js';
import { fileTreeLookups } from './file-tree.js';
import { fileLookups } from './files.js';
import { firstFoundLookups } from './first-found.js';
import { listLookups } from './lists.js';
import { mergeVariableLookups } from './merge-variables.js';
import { passwordStoreLookups } from './password-store.js';
import { passwordLookups } from './password.js';
import { randomStringLookups } from './random-string.js';
import { sequenceLookups } from './sequence.js';
import { tableLookups } from './tables.js';
import { urlLookups } from './url.js';
import { variableLookups } from './variables.js';

// Ansible leads the short names from before the collections to community.general.
const registry = new PluginRegistry(
  [
    collectionVersionLookups,
    commandLookups,
    dnsLookups,
    fileTreeLookups,
    fileLookups,
    firstFoundLookups,
    listLookups,
    mergeVariableLookups,
    passwordStoreLookups,
    passwordLookups,
    randomStringLookups,
    sequenceLookups,
    tableLookups,
    urlLookups,
    variableLookups,
  ],
  (name) => `community.general.${name}`,
);

export function findLookup(name: string): Lookup | undefined {
  return registry.find(name);
}

export function lookupNames(): string[] {
  return registry.names();
}
