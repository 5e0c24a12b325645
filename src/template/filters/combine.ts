import { UserError } from '../../errors/user-error.js';
import type { Arguments } from '../../values/arguments.js';
import { dictGet, dictSet } from '../../values/dict-keys.js';
import { equals } from '../../values/equality.js';
import { typeName } from '../../values/print.js';
import { defined } from '../../values/undefined.js';
import { isDict, type Dict, type Value } from '../../values/value.js';
import { VersionedDict } from '../../values/versioned-dict.js';
import { Walk } from '../../values/walk.js';
import { asSettled, isKnownSettled, isSettled } from '../runtime/finish.js';
import { flatten } from './sequences.js';
import { memberOf } from './sets.js';
import type { FilterTable } from './table.js';

const LIST_MERGES = ['replace', 'keep', 'append', 'prepend', 'append_rp', 'prepend_rp'] as const;

const LONG_DICT = 100;

export interface MergeRules {
  readonly recursive: boolean;
  readonly lists: (typeof LIST_MERGES)[number];
}

export const combineFilters: FilterTable = {
  combine: (input, args) => {
    const terms = flatten([input, ...args.rest()], 1, true);
    for (const term of terms) if (isDict(term) && !isKnownSettled(term)) term.forEach(defined);
    const rules = mergeRules(args);
    const [stray] = args.restNamed().keys();
    if (stray !== undefined)
      throw new UserError(`'recursive' and 'list_merge' are the only valid keyword arguments, not '${stray}'`);
    const [last = new Map(), ...earlier] = terms.reverse();
    // From the right: with `keep` and the `_rp` rules the direction shows in the result.
    return earlier.reduce((high: Value, low) => {
      if (isDict(low) && isDict(high)) return extended(low, high, rules) ?? mergeDicts(low, high, rules);
      const types = [low, high].map((term) => `a '${typeName(defined(term))}'`);
      throw new UserError(`failed to combine variables, expected dicts but got ${types.join(' and ')}.`);
    }, last);
  },
};

/** A long stored dict is not copied to add a few keys to it. */
function extended(low: Dict, high: Dict, rules: MergeRules): Dict | undefined {
  const isWorthIt = low.size > LONG_DICT && high.size < LONG_DICT && isKnownSettled(low);
  if (!isWorthIt || [...high.keys()].some((key) => typeof key !== 'string')) return undefined;
  const added = new Map(
    Array.from(high, ([key, value]) => [key, mergeValues(low.get(key), value, rules, 0, new Walk())]),
  );
  return isSettled(added) ? asSettled(VersionedDict.of(low, added)) : undefined;
}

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
  for (const [key, value] of high) dictSet(merged, key, mergeValues(dictGet(low, key), value, rules, depth, walk));
  return merged;
}

function mergeValues(low: Value | undefined, high: Value, rules: MergeRules, depth: number, walk: Walk): Value {
  if (rules.recursive && isDict(low) && isDict(high)) return mergeDicts(low, high, rules, depth + 1, walk);
  return Array.isArray(low) && Array.isArray(high) ? mergeLists(low, high, rules) : high;
}

function mergeLists(low: Value[], high: Value[], { lists }: MergeRules): Value[] {
  if (lists === 'replace') return high;
  if (lists === 'keep') return low;
  const isRepeated = lists.endsWith('_rp') ? memberOf(high) : () => false;
  const kept = low.filter((item) => !isRepeated(item));
  return lists.startsWith('append') ? [...kept, ...high] : [...high, ...kept];
}
