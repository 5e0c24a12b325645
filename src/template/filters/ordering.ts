import { UserError } from '../../errors/user-error.js';
import { requireDict } from '../../values/arguments.js';
import type { Arguments } from '../../values/arguments.js';
import { compare, equals } from '../../values/equality.js';
import { definedEntries, itemsOf } from '../../values/iterate.js';
import { Undefined } from '../../values/undefined.js';
import { namedTuple, tuple, type Value } from '../../values/value.js';
import type { CallContext } from '../plugin.js';
import { attributeGetter, foldCase, type Getter } from './attribute.js';
import { distinct, isHashable } from './sets.js';
import type { FilterBody, FilterTable } from './table.js';

export const orderingFilters: FilterTable = {
  sort,
  dictsort,
  min: extreme(-1),
  max: extreme(1),
  unique,
  groupby,
};

/** Stable, also in reverse. */
export function sortedBy<Item>(items: readonly Item[], keyOf: (item: Item) => Value, reverse = false): Item[] {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => (reverse ? compare(b.key, a.key) : compare(a.key, b.key)))
    .map(({ item }) => item);
}

function sort(input: Value, args: Arguments, context: CallContext): Value {
  const [reverse, caseSensitive] = [args.flag('reverse'), args.flag('case_sensitive')];
  const attribute = args.optional('attribute');
  const getters = (typeof attribute === 'string' ? attribute.split(',') : [attribute]).map((path) =>
    foldCase(attributeGetter(context, path), caseSensitive),
  );
  return sortedBy(itemsOf(input), (item) => getters.map((get) => get(item)), reverse);
}

function dictsort(input: Value, args: Arguments): Value {
  const fold = foldCase((key) => key, args.flag('case_sensitive'));
  const byKey = args.choice('by', ['key', 'value'], 'key') === 'key';
  const entries = definedEntries(requireDict(input));
  return sortedBy(entries, ([key, value]) => fold(byKey ? key : value), args.flag('reverse')).map(tuple);
}

function extreme(sign: 1 | -1): FilterBody {
  return (input, args, context) => {
    const caseSensitive = args.flag('case_sensitive');
    const keyOf = foldCase(attributeGetter(context, args.optional('attribute')), caseSensitive);
    const items = itemsOf(input);
    if (items.length === 0) return new Undefined('No aggregated item, sequence was empty.');
    return items.reduce((best, item) => (sign * compare(keyOf(item), keyOf(best)) > 0 ? item : best));
  };
}

/** Among lists or dicts, Ansible compares whole items and minds case. */
function unique(input: Value, args: Arguments, context: CallContext): Value {
  const [caseSensitive, attribute] = [args.optional('case_sensitive'), args.optional('attribute')];
  const keyOf = foldCase(attributeGetter(context, attribute), Boolean(caseSensitive));
  const items = itemsOf(input);
  if (items.every((item) => isHashable(keyOf(item)))) return distinct(items, keyOf);
  if (caseSensitive === false || attribute !== undefined) {
    throw new UserError("lists and dicts cannot be compared with 'attribute' or 'case_sensitive=false'");
  }
  return distinct(items);
}

function groupby(input: Value, args: Arguments, context: CallContext): Value {
  const nameOf: Getter = attributeGetter(context, args.value('attribute'), args.optional('default'));
  const keyOf = foldCase(nameOf, args.flag('case_sensitive'));
  const groups: { readonly key: Value; readonly name: Value; readonly members: Value[] }[] = [];
  for (const item of sortedBy(itemsOf(input), keyOf)) {
    const last = groups.at(-1);
    if (last && equals(last.key, keyOf(item))) last.members.push(item);
    else groups.push({ key: keyOf(item), name: nameOf(item), members: [item] });
  }
  return groups.map(({ name, members }) => namedTuple({ grouper: name, list: members }));
}
