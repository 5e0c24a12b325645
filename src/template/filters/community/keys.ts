import { requireDict, requireText, type Arguments } from '../../../values/arguments.js';
import { toText } from '../../../values/print.js';
import { compilePattern } from '../../../values/regex.js';
import type { Dict, Scalar, Value } from '../../../values/value.js';
import { inCollection } from '../../plugin-table.js';
import { dictOf, requireKey, requireList } from '../dicts.js';
import type { FilterBody, FilterTable } from '../table.js';

const MATCHERS = {
  equal: (key: string, target: string) => key === target,
  starts_with: (key: string, target: string) => key.startsWith(target),
  ends_with: (key: string, target: string) => key.endsWith(target),
  regex: (key: string, target: string) => compilePattern(target).match(key) !== undefined,
};

/** Each takes a list of dicts. */
export const communityKeyFilters: FilterTable = inCollection<FilterBody>('community.general', {
  keep_keys: keepKeysWhere(true),
  remove_keys: keepKeysWhere(false),
  replace_keys: (input, args) => {
    const [renames, matches] = [requireList(args.value('target'), "'target'"), matcherOf(args)];
    const renamed = (key: Scalar): Value => {
      const rename = renames.find((candidate) => matches(key, requireKey(candidate, 'before')));
      return rename === undefined ? key : requireKey(rename, 'after');
    };
    return dictsOf(input).map((item) => dictOf(Array.from(item, ([key, value]) => [renamed(key), value])));
  },
});

function keepKeysWhere(matched: boolean): FilterBody {
  return (input, args) => {
    const [targets, matches] = [[args.value('target')].flat(), matcherOf(args)];
    const isKept = (key: Scalar): boolean => targets.some((target) => matches(key, target)) === matched;
    return dictsOf(input).map((item) => new Map([...item].filter(([key]) => isKept(key))));
  };
}

function matcherOf(args: Arguments): (key: Scalar, target: Value) => boolean {
  const matches = MATCHERS[args.choice('matching_parameter', ['equal', 'starts_with', 'ends_with', 'regex'], 'equal')];
  return (key, target) => matches(toText(key), requireText(target, 'each target'));
}

function dictsOf(input: Value): Dict[] {
  return requireList(input).map((item) => requireDict(item, 'each item'));
}
