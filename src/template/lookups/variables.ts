import { UserError } from '../../errors/user-error.js';
import { requireText, type Arguments } from '../../values/arguments.js';
import { toText } from '../../values/print.js';
import { compilePattern } from '../../values/regex.js';
import { Undefined } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import type { CallContext } from '../plugin.js';
import type { LookupTable } from './table.js';

export const variableLookups: LookupTable = {
  vars,
  varnames: (terms, _, context) =>
    terms.flatMap((term) => {
      const pattern = compilePattern(requireText(term, 'a pattern'));
      return [...context.variableNames()].filter((name) => pattern.search(name));
    }),
  env: { withUndefined: env },
  config,
  inventory_hostnames: (terms, _, { templater }) =>
    templater.surroundings.matchHosts(terms.flat().map(toText).join(',')),
};

function vars(terms: readonly Value[], args: Arguments, { templater }: CallContext): Value[] {
  const fallback = args.optional('default');
  return terms.map((term) => {
    const name = requireText(term, 'the name of a variable');
    const value = templater.variable(name);
    if (value !== undefined) return value;
    return fallback ?? new Undefined(`No variable named '${name}' was found.`);
  });
}

function env(terms: readonly Value[], args: Arguments): Value[] {
  const fallback = args.value('default', '');
  return terms.map((term) => {
    const [name = ''] = requireText(term, 'the name of a variable').trim().split(/\s/);
    if (Object.hasOwn(process.env, name)) return process.env[name] ?? '';
    return fallback instanceof Undefined ? new Undefined(`The environment variable '${name}' is not set.`) : fallback;
  });
}

function config(terms: readonly Value[], args: Arguments, { templater: { surroundings } }: CallContext): Value[] {
  const onMissing = args.choice('on_missing', ['error', 'warn', 'skip'], 'error');
  return terms.flatMap((term) => {
    const name = requireText(term, 'the name of a setting');
    const value = surroundings.setting(name);
    if (value !== undefined) return [value];
    if (onMissing === 'error') throw new UserError(`there is no setting '${name}'`);
    if (onMissing === 'warn') surroundings.warn(`there is no setting '${name}'`);
    return [];
  });
}
