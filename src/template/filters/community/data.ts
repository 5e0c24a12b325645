import { requireDict, requireText, type Arguments } from '../../../values/arguments.js';
import { dictGet, dictSet } from '../../../values/dict-keys.js';
import { itemsOf } from '../../../values/iterate.js';
import { toText } from '../../../values/print.js';
import { isDict, type Dict, type Value } from '../../../values/value.js';
import { readCsv } from '../../formats/csv.js';
import { search } from '../../jmespath/search.js';
import { parseQuery } from '../../jmespath/tree.js';
import { inCollection } from '../../plugin-table.js';
import { mergeDicts, mergeRules } from '../combine.js';
import { dictOf, keyedBy, requireKey, requireList, requirePair } from '../dicts.js';
import { sortedBy } from '../ordering.js';
import { flatten } from '../sequences.js';
import type { FilterBody, FilterTable } from '../table.js';

export const communityDataFilters: FilterTable = inCollection<FilterBody>('community.general', {
  json_query: (input, args) => search(parseQuery(args.text('expr')), input),
  dict: (input) => (isDict(input) ? new Map(input) : dictOf(itemsOf(input).map(requirePair))),
  dict_kv: (input, args) => dictOf([[args.value('key'), input]]),
  groupby_as_dict: (input, args) => keyedBy(requireList(input), args.value('attribute'), 'error'),
  counter,
  lists_mergeby: mergeListsBy,
  from_csv: fromCsv,
});

function counter(input: Value): Value {
  const counts: Dict = new Map();
  for (const item of typeof input === 'string' ? input : requireList(input)) {
    dictSet(counts, item, BigInt(Number(dictGet(counts, item) ?? 0) + 1));
  }
  return counts;
}

/** The last argument is the key. Items that lack it are dropped. */
function mergeListsBy(input: Value, args: Arguments): Value {
  const terms = [input, ...args.rest()];
  const key = requireText(terms.pop() ?? null, 'the last argument');
  const rules = mergeRules(args);
  const merged: Dict = new Map();
  for (const item of flatten(terms, Infinity, false).map((term) => requireDict(term, 'each item'))) {
    const name = item.get(key);
    if (name !== undefined)
      dictSet(merged, name, mergeDicts(requireDict(dictGet(merged, name) ?? new Map()), item, rules));
  }
  return sortedBy([...merged.values()], (item) => requireKey(item, key));
}

function fromCsv(input: Value, args: Arguments): Value {
  const dialect = args.choice('dialect', ['excel', 'excel-tab', 'unix'], 'excel');
  const given = args.optional('fieldnames');
  const rows = readCsv(requireText(input).replace(/^\ufeff/, ''), {
    delimiter: args.optionalText('delimiter') ?? (dialect === 'excel-tab' ? '\t' : ','),
    skipsInitialSpace: args.flag('skipinitialspace'),
    strict: args.flag('strict'),
  });
  const names = given === undefined ? (rows.shift() ?? []) : itemsOf(given).map(toText);
  return rows.map((row) => {
    const record = dictOf(names.map((name, at) => [name, row[at] ?? null]));
    return row.length > names.length ? record.set(null, row.slice(names.length)) : record;
  });
}
