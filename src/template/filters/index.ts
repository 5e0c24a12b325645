import { PluginRegistry } from '../plugin-table.js';
import type { Filter } from '../plugin.js';
import { certificateFilters } from './certificates.js';
import { combinatoricFilters } from './combinatorics.js';
import { combineFilters } from './combine.js';
import { commentFilters } from './text/comment.js';
import { communityDataFilters } from './community/data.js';
import { durationFilters } from './community/durations.js';
import { communityIniFilters } from './community/ini.js';
import { communityKeyFilters } from './community/keys.js';
import { communityListFilters } from './community/lists.js';
import { communityTextFilters } from './community/text.js';
import { dateFilters } from './dates.js';
import { dictFilters } from './dicts.js';
import { encodingFilters } from './encodings.js';
import { htmlFilters } from './text/html.js';
import { ipAddressFilters } from './ip-addresses.js';
import { ipSubnetFilters } from './ip-subnets.js';
import { logicFilters } from './logic.js';
import { numberFilters } from './numbers.js';
import { orderingFilters } from './ordering.js';
import { pathFilters } from './paths.js';
import { prettyPrintFilters } from './text/pretty-print.js';
import { randomFilters } from './random.js';
import { regexFilters } from './text/regex.js';
import { secretFilters } from './secrets.js';
import { selectionFilters } from './selection.js';
import { sequenceFilters } from './sequences.js';
import { serializationFilters } from './serialization.js';
import { setFilters } from './sets.js';
import { sizeFilters } from './sizes.js';
import { textFilters } from './text/text.js';
import { urlizeFilters } from './text/urlize.js';
import { urlFilters } from './urls.js';
import { wordwrapFilters } from './text/wordwrap.js';

/** Names from before the collections, which Ansible still leads to them. */
const MOVED: readonly (readonly [names: RegExp, collection: string])[] = [
  [/^(?:json_query|random_mac)$/, 'community.general'],
  [/^(?:ansible\.netcommon\.)?\w+$/, 'ansible.utils'],
];

const registry = new PluginRegistry(
  [
    certificateFilters,
    combinatoricFilters,
    combineFilters,
    commentFilters,
    communityDataFilters,
    durationFilters,
    communityIniFilters,
    communityKeyFilters,
    communityListFilters,
    communityTextFilters,
    dateFilters,
    dictFilters,
    encodingFilters,
    htmlFilters,
    ipAddressFilters,
    ipSubnetFilters,
    logicFilters,
    numberFilters,
    orderingFilters,
    pathFilters,
    prettyPrintFilters,
    randomFilters,
    regexFilters,
    secretFilters,
    selectionFilters,
    sequenceFilters,
    serializationFilters,
    setFilters,
    sizeFilters,
    textFilters,
    urlizeFilters,
    urlFilters,
    wordwrapFilters,
  ],
  (name) => MOVED.find(([names]) => names.test(name))?.[1].concat('.', name.replace(/.*\./, '')),
);

export function findFilter(name: string): Filter | undefined {
  return registry.find(name);
}

export function filterNames(): string[] {
  return registry.names();
}
