import { PluginRegistry } from '../plugin-table.js';
import type { Filter } from '../plugin.js';
import { combinatoricFilters } from './combinatorics.js';
import { combineFilters } from './combine.js';
import { commentFilters } from './comment.js';
import { dateFilters } from './dates.js';
import { dictFilters } from './dicts.js';
import { encodingFilters } from './encodings.js';
import { ipAddressFilters } from './ip-addresses.js';
import { ipSubnetFilters } from './ip-subnets.js';
import { logicFilters } from './logic.js';
import { numberFilters } from './numbers.js';
import { orderingFilters } from './ordering.js';
import { pathFilters } from './paths.js';
import { randomFilters } from './random.js';
import { regexFilters } from './regex.js';
import { secretFilters } from './secrets.js';
import { selectionFilters } from './selection.js';
import { sequenceFilters } from './sequences.js';
import { serializationFilters } from './serialization.js';
import { setFilters } from './sets.js';
import { sizeFilters } from './sizes.js';
import { textFilters } from './text.js';

/** Names from before the collections, which Ansible still leads to them. */
const MOVED: readonly (readonly [names: RegExp, collection: string])[] = [
  [/^(?:json_query|random_mac)$/, 'community.general'],
  [/^(?:ansible\.netcommon\.)?\w+$/, 'ansible.utils'],
];

const registry = new PluginRegistry(
  [
    combinatoricFilters,
    combineFilters,
    commentFilters,
    dateFilters,
    dictFilters,
    encodingFilters,
    ipAddressFilters,
    ipSubnetFilters,
    logicFilters,
    numberFilters,
    orderingFilters,
    pathFilters,
    randomFilters,
    regexFilters,
    secretFilters,
    selectionFilters,
    sequenceFilters,
    serializationFilters,
    setFilters,
    sizeFilters,
    textFilters,
  ],
  (name) => MOVED.find(([names]) => names.test(name))?.[1].concat('.', name.replace(/.*\./, '')),
);

export function findFilter(name: string): Filter | undefined {
  return registry.find(name);
}

export function filterNames(): string[] {
  return registry.names();
}
