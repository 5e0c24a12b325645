import { UserError } from '../../errors/user-error.js';
import type { Arguments } from '../../values/arguments.js';
import { dictGet, dictSet } from '../../values/dict-keys.js';
import { equals } from '../../values/equality.js';
import { typeName } from '../../values/print.js';
import { defined } from '../../values/undefined.js';
import { isDict, type Dict, type Value } from '../../values/value.js';
import { Walk } from '../../values/walk.js';
import { flatten } from './sequences.js';
import { memberOf } from './sets.js';
import type { FilterTable } from './table.js';

const LIST_MERGES = ['replace', 'keep', 'append', 'prepend', 'append_rp', 'prepend_rp'] as const;

export interface MergeRules {
  readonly recursive: boolean;
  readonly lists: (typeof LIST_MERGES)[number];
}

export const combineFilters: FilterTable = {
  combine: (input, args) => {
    const terms = flatten([input, ...args.rest()], 1, true);
    for (const term of terms) if (isDict(term)) term.forEach(defined);
    const rules = mergeRules(args);
    const [stray] = args.restNamed().keys();
    if (stray !== undefined)
      throw new UserError(`'recursive' and 'list_merge' are the only valid keyword arguments, not '${stray}'`);
    const [last = new Map(), ...earlier] = terms.reverse();
    // From the right: with `keep` and the `_rp` rules the direction shows in the result.
    return earlier.reduce((high: Value, low) => {
      if (isDict(low) && isDict(high)) return mergeDicts(low, high, rules);
      const types = [low, high].map((term) => `a '${typeName(defined(term))}'`);
      throw new UserError(`failed to combine variables, expected dicts but got ${types.join(' and ')}.`);
    }, last);
  },
};

export function mergeRules(args: Arguments): MergeRules {
  const refusal = (): string =>
    `'list_merge' argument can only be equal to '${LIST_MERGES.slice(0, -1).join("', '")}' or '${LIST_MERGES.at(-1)}'`;
  return { recursive: args.flag('recursive'), lists: args.choice('list_merge', LIST_MERGES, 'replace', refusal) };
}

export function mergeDicts(low: Dict, high: Dict, rules: MergeRules, depth = 0, walk = new Walk()): Dict {
  walk.enter(high, depth);
  // Ansible does not merge equal dicts, so their lists are not doubled, and the later order of keys stands.
  if (low.size === 0 || equals(low, high)) return new Map(high);
  const merged = new Map(low);
  for (const [key, value] of high) {
    const before = dictGet(low, key);
    if (rules.recursive && isDict(before) && isDict(value))
      dictSet(merged, key, mergeDicts(before, value, rules, depth + 1, walk));
    else dictSet(merged, key, Array.isArray(before) && Array.isArray(value) ? mergeLists(before, value, rules) : value);
  }
  return merged;
}

function mergeLists(low: Value[], high: Value[], { lists }: MergeRules): Value[] {
  if (lists === 'replace') return high;
  if (lists === 'keep') return low;
  const isRepeated = lists.endsWith('_rp') ? memberOf(high) : () => false;
  const kept = low.filter((item) => !isRepeated(item));
  return lists.startsWith('append') ? [...kept, ...high] : [...high, ...kept];
}
