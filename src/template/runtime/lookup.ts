import { UserError } from '../../errors/user-error.js';
import { requireText } from '../../values/arguments.js';
import { PyFunction, type CallArguments } from '../../values/function.js';
import { TemplateText } from '../../values/raw-value.js';
import { isTruthy } from '../../values/truth.js';
import { defined, UndefinedError } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import { findLookup } from '../lookups/index.js';
import type { CallContext } from '../plugin.js';
import { blame, deferred, firstUndefined } from './faults.js';
import { callPython, unknownPlugin } from './plugins.js';
import type { Page } from './frame.js';
import { view } from './view.js';

export function runLookup(name: string, args: CallArguments, context: CallContext, loopAction?: string): Value[] {
  const native = findLookup(name);
  const python = context.templater.services.pythonPlugins;
  if (python?.mayProvide('lookup', name, native !== undefined)) {
    const value = callPython('lookup', name, args, context, python, native !== undefined);
    // Before ansible-core 2.19 a lookup could return something other than a list.
    if (value !== undefined) return Array.isArray(value) ? value : value === null ? [] : [defined(value)];
  }
  const lookup = native ?? unknownPlugin('lookup', name);
  if (!lookup.acceptsUndefined) firstUndefined(args)?.fail();
  try {
    return lookup.call(args.positional, { positional: [], named: args.named }, context, loopAction);
  } catch (error) {
    throw blame('lookup', name, error);
  }
}

/** `lookup`, or with `alwaysList`, `query`. */
export class LookupFunction extends PyFunction {
  override readonly acceptsUndefined = true;

  constructor(page: Page, alwaysList: boolean) {
    super(alwaysList ? 'query' : 'lookup', (args) => {
      const { environment, writable } = page.rendering;
      const value = callLookup(page, withEmbeddedRendered(args, page), alwaysList);
      return writable ? view(value, '', environment, true) : value;
    });
  }
}

function callLookup(page: Page, call: CallArguments, alwaysList: boolean): Value {
  const [first = null, ...positional] = call.positional;
  const name = requireText(first, 'the name of a lookup');
  const { environment } = page.rendering;
  const isKnown = findLookup(name) || environment.services.pythonPlugins?.mayProvide('lookup', name, false);
  if (!isKnown) unknownPlugin('lookup', name);
  const named = new Map(call.named);
  const wantsList = alwaysList || isTruthy(named.get('wantlist') ?? false);
  const errors = named.get('errors');
  for (const option of ['wantlist', 'errors', 'allow_unsafe']) named.delete(option);
  try {
    const items = runLookup(name, { positional, named }, environment);
    return wantsList ? items : asOneValue(items);
  } catch (error) {
    const failure = deferred(error);
    const forgiven = error instanceof UserError && !(error instanceof UndefinedError);
    if (!forgiven || (errors !== 'warn' && errors !== 'ignore')) return failure;
    if (errors === 'warn') environment.templater.services.warn(error.message, page.origin.position);
    return wantsList ? [] : null;
  }
}

function asOneValue(items: Value[]): Value {
  if (items.length === 1) return items[0] ?? null;
  return items.length > 1 && items.every((item) => typeof item === 'string') ? items.join(',') : items;
}

/** Old playbooks write `lookup('file', '{{ dir }}/key')`. Only the template's own constants are rendered so. */
function withEmbeddedRendered(args: CallArguments, { program, rendering, origin }: Page): CallArguments {
  if (program.embedded.size === 0) return args;
  const render = (value: Value): Value => {
    if (Array.isArray(value)) return value.map(render);
    if (value instanceof Map) return new Map(Array.from(value, ([key, item]) => [key, render(item)]));
    if (typeof value !== 'string' || !program.embedded.has(value)) return value;
    return rendering.environment.render(new TemplateText(value, origin.position), '');
  };
  return {
    positional: args.positional.map(render),
    named: rendering.environment.rules.rendersLookupOptions
      ? new Map(Array.from(args.named, ([name, value]) => [name, render(value)]))
      : args.named,
  };
}
