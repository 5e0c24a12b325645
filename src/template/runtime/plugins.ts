import { didYouMean } from '../../errors/suggest.js';
import { UserError } from '../../errors/user-error.js';
import { Undefined } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import type { TemplateServices } from '../contract.js';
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

export type PluginKind = keyof typeof PLUGINS;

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

export function filterNamed(name: string, _services?: TemplateServices): BoundPlugin<Value> {
  return bindPlugin('filter', name, findFilter(name) ?? unknownPlugin('filter', name));
}

export function testNamed(name: string, _services?: TemplateServices): BoundPlugin<boolean> {
  return bindPlugin('test', name, findTest(name) ?? unknownPlugin('test', name));
}
