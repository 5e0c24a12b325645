import { recorded } from '../../effects/evaluation.js';
import { UserError } from '../../errors/user-error.js';
import { classOf, requireText, type Arguments } from '../../values/arguments.js';
import { toText, typeName } from '../../values/print.js';
import { compilePattern, type PythonPattern } from '../../values/regex.js';
import { defined, Undefined } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import type { CallContext } from '../plugin.js';
import type { LookupTable } from './table.js';

export const variableLookups: LookupTable = {
  vars,
  varnames: (terms, _, context) =>
    terms.flatMap((term) => {
      const pattern = namePattern(term);
      return [...context.variableNames((name) => pattern.search(name) !== undefined)];
    }),
  env: { withUndefined: env },
  config,
  inventory_hostnames: inventoryHostnames,
};

function namePattern(term: Value): PythonPattern {
  const source = settingName(term);
  try {
    return compilePattern(source);
  } catch (error) {
    if (error instanceof UserError) error.message = `Unable to use "${source}" as a search parameter: ${error.message}`;
    throw error;
  }
}

function settingName(term: Value): string {
  if (typeof term === 'string') return term;
  throw new UserError(`Invalid setting identifier, "${toText(term)}" is not a string, it is a ${classOf(term)}`);
}

/** A pattern that would end a play, such as `web[5]` in a group of two, selects no host here. */
function inventoryHostnames(terms: readonly Value[], _: Arguments, { templater: { services } }: CallContext): Value[] {
  const patterns = terms.flat().map(toText);
  const pattern = patterns.join(',');
  try {
    return patterns.length === 0 ? [] : [...recorded(() => services.matchHosts(pattern), `hosts ${pattern}`)];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    services.warn(error.message);
    return [];
  }
}

function vars(terms: readonly Value[], args: Arguments, context: CallContext): Value[] {
  const fallback = args.optional('default');
  return terms.map((term) => {
    if (typeof term !== 'string') throw new UserError(`Variable name must be 'str' not '${typeName(term)}'.`);
    const value = context.read(term, false);
    if (value !== undefined) return defined(value);
    return fallback ?? new Undefined(`No variable named '${term}' was found.`);
  });
}

function env(terms: readonly Value[], args: Arguments, { templater: { services } }: CallContext): Value[] {
  const fallback = args.optional('default') ?? '';
  return terms.map((term) => {
    const [name = ''] = requireText(term, 'the name of a variable').trim().split(/\s/);
    const value = services.env[name];
    if (typeof value === 'string') return value;
    return fallback instanceof Undefined ? new Undefined(`The environment variable '${name}' is not set.`) : fallback;
  });
}

function config(terms: readonly Value[], args: Arguments, { templater: { services } }: CallContext): Value[] {
  const onMissing = args.choice(
    'on_missing',
    ['error', 'warn', 'skip'],
    'error',
    (given) => `Invalid value '${given}' for config 'on_missing'`,
  );
  return terms.flatMap((term) => {
    const name = settingName(term);
    const value = services.setting(name);
    if (value !== undefined) return [value];
    if (onMissing === 'error') throw new UserError(`No config definition exists for '${name}'.`);
    if (onMissing === 'warn') services.warn(`there is no setting '${name}'`);
    return [];
  });
}
