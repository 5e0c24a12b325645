import { operate } from '../../../values/arithmetic.js';
import { itemsOf } from '../../../values/iterate.js';
import type { Value } from '../../../values/value.js';
import { inCollection } from '../../plugin-table.js';
import { requireList } from '../dicts.js';
import { distinct, IN_GIVEN_ORDER } from '../sets.js';
import type { FilterBody, FilterTable } from '../table.js';

export const communityListFilters: FilterTable = inCollection<FilterBody>('community.general', {
  accumulate: (input) => {
    const totals: Value[] = [];
    for (const item of itemsOf(input))
      totals.push(totals.length === 0 ? item : operate('+', totals.at(-1) ?? null, item));
    return totals;
  },
  lists_union: acrossLists(IN_GIVEN_ORDER.union),
  lists_intersect: acrossLists(IN_GIVEN_ORDER.intersect),
  lists_difference: acrossLists(IN_GIVEN_ORDER.difference),
  lists_symmetric_difference: acrossLists(IN_GIVEN_ORDER.symmetricDifference),
});

function acrossLists(operation: (a: Value[], b: Value[]) => Value[]): FilterBody {
  return (input, args) => {
    const terms = [input, ...args.rest()];
    const lists = (args.flag('flatten') ? terms.flat() : terms).map((list) => requireList(list, 'each term'));
    return lists.length === 0 ? [] : distinct(lists.reduce((a, b) => operation(a, b)));
  };
}
