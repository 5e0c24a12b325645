import { UserError } from '../../errors/user-error.js';
import type { Arguments } from '../../values/arguments.js';
import { itemsOf } from '../../values/iterate.js';
import { isTruthy } from '../../values/truth.js';
import { Undefined } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import type { CallArguments, CallContext } from '../plugin.js';
import { attributeGetter, type Getter } from './attribute.js';
import type { FilterBody, FilterTable } from './table.js';

/** Filters that run another filter or a test on each item. */
export const selectionFilters: FilterTable = {
  map,
  select: keepWhere(true, 'item'),
  reject: keepWhere(false, 'item'),
  selectattr: keepWhere(true, 'attribute'),
  rejectattr: keepWhere(false, 'attribute'),
  extract: { withUndefined: extract },
};

function map(input: Value, args: Arguments, context: CallContext): Value {
  const [name, ...positional] = args.rest();
  if (name === undefined) {
    const attribute = args.optional('attribute');
    if (attribute === undefined) throw new UserError('map needs the name of a filter, or an attribute');
    return itemsOrNone(input).map(attributeGetter(context, attribute, args.optional('default')));
  }
  const call = { positional, named: args.restNamed() };
  return itemsOrNone(input).map((item) => context.applyFilter(pluginName(name), item, call));
}

function keepWhere(wanted: boolean, subject: 'item' | 'attribute'): FilterBody {
  return (input, args, context) => {
    const get: Getter = attributeGetter(context, subject === 'attribute' ? args.value('attribute') : undefined);
    const [name, ...positional] = args.rest();
    const call: CallArguments = { positional, named: args.restNamed() };
    const holds = (value: Value): boolean =>
      name === undefined ? isTruthy(value) : context.applyTest(pluginName(name), value, call);
    return itemsOrNone(input).filter((item) => holds(get(item)) === wanted);
  };
}

function extract(input: Value, args: Arguments, context: CallContext): Value {
  const container = args.value('container');
  const more = args.optional('morekeys') ?? [];
  const keys = [input, ...(Array.isArray(more) ? more : [more])];
  return keys.reduce((target: Value, key) => (key instanceof Undefined ? key : context.member(target, key)), container);
}

/** Jinja takes anything false, None too, for an empty list here. */
function itemsOrNone(input: Value): Value[] {
  return isTruthy(input) ? itemsOf(input) : [];
}

function pluginName(name: Value): string {
  if (typeof name !== 'string') throw new UserError('the name of a filter or test must be a string');
  return name;
}
