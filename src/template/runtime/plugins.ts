import { didYouMean } from '../../errors/suggest.js';
import { UserError } from '../../errors/user-error.js';
import { isTruthy } from '../../values/truth.js';
import { Undefined } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import type { PluginKind, PythonPlugins, TemplateServices } from '../contract.js';
import { filterNames, findFilter } from '../filters/index.js';
import { findLookup, lookupNames } from '../lookups/index.js';
import type { CallArguments, CallContext, Plugin } from '../plugin.js';
import { findTest, testNames } from '../tests/index.js';
import { blame, firstUndefined } from './faults.js';

export const PLUGINS = {
  filter: { find: findFilter, names: filterNames },
  test: { find: findTest, names: testNames },
  lookup: { find: findLookup, names: lookupNames },
} as const;

export type { PluginKind };

export function unknownPlugin(kind: PluginKind, name: string): never {
  const message = kind === 'lookup' ? `The lookup plugin '${name}' was not found.` : `No ${kind} named '${name}'.`;
  throw new UserError(message, { hint: didYouMean(name, PLUGINS[kind].names()) });
}

export type BoundPlugin<Result> = (input: Value, args: CallArguments, context: CallContext) => Result | Undefined;

/** A filter or test as a template calls it: an Undefined that it does not accept is the result. */
function bindPlugin<Result>(kind: PluginKind, name: string, plugin: Plugin<Value, Result>): BoundPlugin<Result> {
  return (input, args, context) => {
    const missing = plugin.acceptsUndefined ? undefined : input instanceof Undefined ? input : firstUndefined(args);
    try {
      return missing ?? plugin.call(input, args, context);
    } catch (error) {
      throw blame(kind, name.includes('.') ? name : `ansible.builtin.${name}`, error);
    }
  };
}

export function filterNamed(name: string, { pythonPlugins }: TemplateServices): BoundPlugin<Value> {
  return pluginNamed('filter', name, findFilter(name), pythonPlugins, (value) => value);
}

export function testNamed(name: string, { pythonPlugins }: TemplateServices): BoundPlugin<boolean> {
  return pluginNamed('test', name, findTest(name), pythonPlugins, isTruthy);
}

/** Ours wins, unless the project defines one of that name. */
function pluginNamed<Result>(
  kind: PluginKind,
  name: string,
  native: Plugin<Value, Result> | undefined,
  python: PythonPlugins | undefined,
  toResult: (value: Value) => Result,
): BoundPlugin<Result> {
  const ours = native && bindPlugin(kind, name, native);
  if (!python?.mayProvide(kind, name, native !== undefined)) return ours ?? unknownPlugin(kind, name);
  return (input, args, context) => {
    const all = { positional: [input, ...args.positional], named: args.named };
    const value = callPython(kind, name, all, context, python, native !== undefined);
    if (value === undefined) return (ours ?? unknownPlugin(kind, name))(input, args, context);
    return value instanceof Undefined ? value : toResult(value);
  };
}

/** Gives `undefined` if Python has no such plugin. Whether one takes an undefined argument is for Python to say. */
export function callPython(
  kind: PluginKind,
  name: string,
  args: CallArguments,
  { templater }: CallContext,
  python: PythonPlugins,
  isNative: boolean,
): Value | undefined {
  const failed = [...args.positional, ...args.named.values()].find(
    (value) => value instanceof Undefined && value.fault,
  );
  try {
    return failed ?? python.call(kind, name, args, templater, isNative);
  } catch (error) {
    throw blame(kind, name, error);
  }
}
