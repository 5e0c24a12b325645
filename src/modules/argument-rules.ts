import { toText } from '../values/print.js';
import type { Scalar } from '../values/value.js';

export interface CheckedCall {
  /** The arguments that the task gave, by their main names. */
  readonly given: ReadonlySet<string>;
  /** All of them after conversion, defaults included. */
  readonly values: Readonly<Record<string, unknown>>;
}

/** Says what is wrong with a combination of arguments, in Ansible's words, or nothing. */
export type Rule = (call: CheckedCall) => string | undefined;

export const rule = {
  exclusive:
    (...names: string[]): Rule =>
    ({ given }) =>
      names.filter((name) => given.has(name)).length > 1
        ? `parameters are mutually exclusive: ${names.join('|')}`
        : undefined,

  together:
    (...names: string[]): Rule =>
    (call) =>
      [0, names.length].includes(missingOf(names, call).length)
        ? undefined
        : `parameters are required together: ${names.join(', ')}`,

  atLeastOne:
    (...names: string[]): Rule =>
    (call) =>
      missingOf(names, call).length === names.length
        ? `one of the following is required: ${names.join(', ')}`
        : undefined,

  /** When `name` has this value, all of `needed` must be there, or with `'any'` one of them. */
  requiredIf:
    (name: string, value: Scalar, needed: readonly string[], howMany: 'all' | 'any' = 'all'): Rule =>
    (call) => {
      const missing = missingOf(needed, call);
      if (call.values[name] !== value || missing.length < (howMany === 'all' ? 1 : needed.length)) return undefined;
      return `${name} is ${toText(value)} but ${howMany} of the following are missing: ${missing.join(', ')}`;
    },

  /** When `name` is there, all of `needed` must be. */
  requiredBy:
    (name: string, ...needed: string[]): Rule =>
    (call) => {
      const missing = missingOf(needed, call);
      if (call.values[name] === undefined || missing.length === 0) return undefined;
      return `missing parameter(s) required by '${name}': ${missing.join(', ')}`;
    },
};

function missingOf(names: readonly string[], { values }: CheckedCall): string[] {
  return names.filter((name) => values[name] === undefined);
}
