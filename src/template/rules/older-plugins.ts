import { defined, Undefined } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import type { CallArguments, CallContext } from '../plugin.js';
import { keepAsText, keptClassOf, noteNewText } from '../runtime/marks.js';
import type { BoundPlugin } from '../runtime/plugins.js';
import { looksLiteral } from './older-output.js';

type Variant = (input: Value, args: CallArguments, context: CallContext, newer: BoundPlugin<Value>) => Value;

/** Their text is not read back as a list or a dict. */
const TEXT_FILTERS = new Set(['string', 'to_json', 'to_nice_json', 'to_yaml', 'to_nice_yaml']);
/** They hand on one of their arguments, which may be undefined. */
const CHOOSERS = new Set(['d', 'default', 'mandatory', 'ternary', 'first', 'last', 'extract', 'attr']);

/** The filters whose result was another. */
const VARIANTS = new Map<string, Variant>(
  Object.entries({
    bool: (input, args, context, newer) => (input === null ? null : newer(input, args, context)),
    type_debug: (input, args, context, newer) => className(input, context) ?? newer(input, args, context),
  } satisfies Record<string, Variant>),
);

export function olderPlugin(fullName: string, plugin: BoundPlugin<Value>): BoundPlugin<Value> {
  const name = fullName.replace(/^ansible\.(?:builtin|legacy)\./, '');
  const variant = VARIANTS.get(name);
  return (input, args, context) => {
    const result = variant ? variant(input, args, context, plugin) : plugin(input, args, context);
    if (CHOOSERS.has(name)) return result;
    noteNewText(result);
    if (TEXT_FILTERS.has(name) && typeof result === 'string' && mayBeReadBack(result, context)) keepAsText(result);
    return defined(result);
  };
}

function mayBeReadBack(text: string, { templater }: CallContext): boolean {
  return templater.services.followed.jinja2Native || looksLiteral(text);
}

function className(value: Value, { templater: { services } }: CallContext): string | undefined {
  if (value instanceof Undefined) return value.fault ? value.fail() : 'AnsibleUndefined';
  if (typeof value !== 'string') return undefined;
  return keptClassOf(value) ?? (services.isWrittenByUser(value) ? 'AnsibleUnicode' : 'str');
}
