import { recorded } from '../../effects/evaluation.js';
import type { Value } from '../../values/value.js';
import { PluginRegistry } from '../plugin-table.js';
import type { Lookup } from '../plugin.js';
import { collectionVersionLookups } from './collection-version.js';
import { commandLookups } from './commands.js';
import { dnsLookups } from './dns.js';
import { fileTreeLookups } from './file-tree.js';
import { fileLookups, templateLookups } from './files.js';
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
    templateLookups,
    urlLookups,
    variableLookups,
  ],
  (name) => `community.general.${name}`,
);

const ON_DISK = [
  collectionVersionLookups,
  fileTreeLookups,
  fileLookups,
  firstFoundLookups,
  passwordLookups,
  tableLookups,
];

/** Each call of one that reads the disk is an effect. Those that wait or draw say so themselves. */
const asEffects = new Map(ON_DISK.flatMap(Object.keys).map((name) => [registry.find(name), asEffect(name)]));

export function findLookup(name: string): Lookup | undefined {
  const lookup = registry.find(name);
  return asEffects.get(lookup) ?? lookup;
}

function asEffect(name: string): Lookup | undefined {
  const lookup = registry.find(name);
  const keyOf = (terms: readonly Value[]): string =>
    [name, ...terms.filter((term) => typeof term === 'string')].join(' ');
  return lookup && { ...lookup, call: (terms, ...rest) => recorded(() => lookup.call(terms, ...rest), keyOf(terms)) };
}

export function lookupNames(): string[] {
  return registry.names();
}
