import type { LookupTable } from './table.js';

export const listLookups: LookupTable = {
  list: (terms) => [...terms],
  items: (terms) => terms.flatMap((term) => (Array.isArray(term) ? term : [term])),
};
