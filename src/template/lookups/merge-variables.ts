import { UserError } from '../../errors/user-error.js';
import { requireText, type Arguments } from '../../values/arguments.js';
import { compare } from '../../values/equality.js';
import { toText } from '../../values/print.js';
import { compilePattern } from '../../values/regex.js';
import { isDict, type Value } from '../../values/value.js';
import type { CallContext } from '../plugin.js';
import type { LookupTable } from './table.js';

const MATCHERS = {
  regex: (name: string, pattern: string) => compilePattern(pattern).search(name) !== undefined,
  prefix: (name: string, pattern: string) => name.startsWith(pattern),
  suffix: (name: string, pattern: string) => name.endsWith(pattern),
};

export const mergeVariableLookups: LookupTable = { 'community.general.merge_variables': mergeVariables };

function mergeVariables(terms: readonly Value[], args: Arguments, context: CallContext): Value[] {
  const matches = MATCHERS[args.choice('pattern_type', ['regex', 'prefix', 'suffix'], 'regex')];
  const [initial, override] = [
    args.optional('initial_value'),
    args.choice('override', ['error', 'warn', 'ignore'], 'error'),
  ];
  const onOverride = (path: string): void => {
    if (override === 'error') throw new UserError(`the key '${path}' is set by more than one variable`);
    if (override === 'warn') context.templater.services.warn(`the key '${path}' is set by more than one variable`);
  };
  return terms.map((term) => {
    const names = [...context.variableNames((name) => matches(name, requireText(term, 'a pattern')))].sort(compare);
    const values = [
      ...(initial === undefined ? [] : [initial]),
      ...names.map((name) => context.templater.variable(name) ?? null),
    ];
    if (![isDict, Array.isArray].some((isOfKind) => values.every(isOfKind)))
      throw new UserError('the variables must be all dicts or all lists');
    return values.length === 0 ? null : values.reduce((low, high) => merge(low, high, [], onOverride));
  });
}

function merge(low: Value, high: Value, path: readonly Value[], onOverride: (path: string) => void): Value {
  if (Array.isArray(low) && Array.isArray(high)) return [...low, ...high];
  if (!isDict(low) || !isDict(high)) {
    onOverride(path.map(toText).join('.'));
    return high;
  }
  const merged = new Map(low);
  for (const [key, value] of high) {
    const before = low.get(key);
    merged.set(key, before === undefined ? value : merge(before, value, [...path, key], onOverride));
  }
  return merged;
}
