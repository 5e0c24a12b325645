import { compare } from '../../values/equality.js';
import { isTruthy } from '../../values/truth.js';
import { Undefined } from '../../values/undefined.js';
import type { Dict, Value } from '../../values/value.js';
import { checkNesting, Walk } from '../../values/walk.js';
import { distinct, IN_GIVEN_ORDER } from '../filters/sets.js';
import { prettyPrinted } from '../filters/text/pretty-print.js';
import type { CallArguments, CallContext } from '../plugin.js';
import { isKnownSettled } from '../runtime/finish.js';
import { keepAsText, keptClassOf, noteNewText } from '../runtime/marks.js';
import type { BoundPlugin } from '../runtime/plugins.js';
import { looksLiteral } from './older-output.js';
import { takingUndefined } from './older-undefined.js';
import { refuseViews, unrolled } from './older-views.js';

type Variant = (input: Value, args: CallArguments, context: CallContext, newer: BoundPlugin<Value>) => Value;

/** Their text is not read back as a list or a dict. */
const TEXT_FILTERS = new Set(['string', 'to_json', 'to_nice_json', 'to_yaml', 'to_nice_yaml']);
/** They may hand on the very text that they are given. */
const CHOOSERS = new Set(['d', 'default', 'mandatory', 'ternary', 'first', 'last', 'extract', 'attr', 'truncate']);
const TAKE_UNDEFINED = new Set(['d', 'default', 'ternary']);
const SERIALISERS = /^to(?:json|_(?:nice_)?(?:json|yaml))$/;
const LIST_LOOKUPS = /^(?:list|items|indexed_items|nested|together|(?:community\.general\.)?cartesian)$/;

/** The filters whose result was another. */
const VARIANTS = new Map<string, Variant>(
  Object.entries({
    bool: (input, args, context, newer) => (input === null ? null : newer(input, args, context)),
    pprint: (input, args, context, newer) => (isListOrDict(input) ? prettyPrinted(input) : newer(input, args, context)),
    to_nice_json(input, args, context, newer) {
      if (isTruthy(args.named.get('sort_keys') ?? true)) requireSortableKeys(input);
      return newer(input, args, context);
    },
    union: inGivenOrder('union'),
    intersect: inGivenOrder('intersect'),
    difference: inGivenOrder('difference'),
    symmetric_difference: inGivenOrder('symmetricDifference'),
    type_debug: (input, args, context, newer) => className(input, context) ?? newer(input, args, context),
  } satisfies Record<string, Variant>),
);

export function olderPlugin(fullName: string, plugin: BoundPlugin<Value>, kind: 'filter' | 'test'): BoundPlugin<Value> {
  const name = shortName(fullName);
  const variant = VARIANTS.get(name);
  const older: BoundPlugin<Value> = variant ? (input, args, context) => variant(input, args, context, plugin) : plugin;
  const call = takingUndefined(kind, name, older);
  return (input, args, context) => {
    if (SERIALISERS.test(name)) refuseViews(input);
    const result = unrolled(call(input, args, context));
    const isGiven = result instanceof Undefined && [input, ...args.positional, ...args.named.values()].includes(result);
    if (isGiven && !TAKE_UNDEFINED.has(name)) result.fail();
    if (!CHOOSERS.has(name)) noteNewText(result);
    if (TEXT_FILTERS.has(name) && typeof result === 'string' && mayBeReadBack(result, context)) keepAsText(result);
    return result;
  };
}

/** A tuple among the terms is a list, and the lookups that join lists take anything else for a list of one. */
export function olderTerms(lookup: Value, given: readonly Value[]): readonly Value[] {
  const terms = given.map(unrolled);
  if (typeof lookup !== 'string' || !LIST_LOOKUPS.test(shortName(lookup))) return terms;
  const listed = terms.map((term) => withoutTuples(term));
  return /(?:items|list)$/.test(lookup) ? listed : listed.map((term) => (isListOrDict(term) ? term : [term]));
}

/** Up to 2.15 these made no sets of lists, so numbers kept their order too. */
function inGivenOrder(operation: keyof typeof IN_GIVEN_ORDER): Variant {
  return (input, args, context, newer) => {
    const [other] = args.positional;
    const isOrdered = context.templater.services.followed.minor < 16 && Array.isArray(input) && Array.isArray(other);
    return isOrdered ? distinct(IN_GIVEN_ORDER[operation](input, other)) : newer(input, args, context);
  };
}

function withoutTuples(value: Value, depth = 0): Value {
  if (!Array.isArray(value) || isKnownSettled(value)) return value;
  checkNesting(depth);
  return value.map((item) => withoutTuples(item, depth + 1));
}

function shortName(name: string): string {
  return name.replace(/^ansible\.(?:builtin|legacy)\./, '');
}

function isListOrDict(value: Value): value is Value[] | Dict {
  return Array.isArray(value) || value instanceof Map;
}

/** Keys are sorted before they become text, so numbers and text cannot be mixed. */
function requireSortableKeys(value: Value, depth = 0, walk = new Walk()): void {
  if (!isListOrDict(value)) return;
  walk.enter(value, depth);
  if (value instanceof Map) [...value.keys()].sort(compare);
  for (const part of value.values()) requireSortableKeys(part, depth + 1, walk);
}

function mayBeReadBack(text: string, { templater }: CallContext): boolean {
  return templater.services.followed.jinja2Native || looksLiteral(text);
}

function className(value: Value, { templater: { services } }: CallContext): string | undefined {
  if (value instanceof Undefined) return value.fault ? value.fail() : 'AnsibleUndefined';
  if (typeof value !== 'string') return undefined;
  return keptClassOf(value) ?? (services.isWrittenByUser(value) ? 'AnsibleUnicode' : 'str');
}
