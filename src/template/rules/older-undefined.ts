// An undefined value is an object like any other, which is handed to filters and tests and fails only when it is used.
import { attempt } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import type { CallArguments } from '../../values/function.js';
import { repr } from '../../values/print.js';
import { EncryptedText, TemplateText, type RawValue } from '../../values/raw-value.js';
import { isTruthy } from '../../values/truth.js';
import { Undefined, UndefinedError } from '../../values/undefined.js';
import { PyObject, Tuple, type Value } from '../../values/value.js';
import type { TemplateServices } from '../contract.js';
import type { BoundPlugin } from '../runtime/plugins.js';
import { withObjects } from './older-parts.js';

const NO_TO_UNDEFINED = 'none string boolean true false integer float number mapping sequence uri url urn'.split(' ');

/** The plugins that look only at the type of an undefined input, and what they give for it. */
const ANSWERS = {
  test: new Map<string, () => Value>([
    ...NO_TO_UNDEFINED.map((name) => [name, () => false] as const),
    ['callable', () => true],
    ['escaped', () => true],
  ]),
  filter: new Map<string, () => Value>([['items', () => []]]),
};

/** Whether an undefined value that a plugin has turned away may be one that it would only print, or never look at. */
type MayNotUse = (input: Value, args: CallArguments) => 'anywhere' | 'in arguments' | undefined;

const anywhere: MayNotUse = () => 'anywhere';
const inParts: MayNotUse = (input) => (input instanceof Undefined ? undefined : 'anywhere');
const inDefault: MayNotUse = (input, { named }) =>
  input instanceof Undefined || named.has('base') ? undefined : 'in arguments';
const forEachItem: MayNotUse = (input, { positional, named }) => {
  const picksByUndefined = [positional[0], named.get('attribute')].some((value) => value instanceof Undefined);
  return input instanceof Undefined || (picksByUndefined && isTruthy(input)) ? undefined : 'in arguments';
};

const MAY_NOT_USE = {
  test: new Map(Object.entries({ in: anywhere, sameas: anywhere })),
  filter: new Map([
    ...Object.entries({
      pprint: anywhere,
      string: inParts,
      format: inParts,
      join: inParts,
      int: inDefault,
      float: inDefault,
    }),
    ...'select reject selectattr rejectattr map sort sum'.split(' ').map((name) => [name, forEachItem] as const),
  ]),
};

/** Stands in for an Undefined where our own filters would turn that away unseen. */
class Unused extends PyObject {
  readonly typeName = 'AnsibleUndefined';
  override readonly storable = false;

  constructor(
    readonly missing: Undefined,
    private readonly services: TemplateServices,
  ) {
    super();
  }

  repr(): string {
    const { sought, message, position } = this.missing;
    this.services.warn('as in Ansible up to 2.18, an undefined value is printed as AnsibleUndefined(…)', position);
    const { key = null, target, hint = sought ? null : message } = sought ?? {};
    return `AnsibleUndefined(hint=${repr(hint)}, obj=${target === undefined ? 'missing' : repr(target)}, name=${repr(key)})`;
  }

  override text = (): never => this.missing.fail();
  override items = this.text;
  override truth = this.text;
  override equals = this.text;
  override compare = this.text;
  override operate = this.text;
  override format = this.text;
}

export function withPrintableUndefined(value: Value, { services }: { readonly services: TemplateServices }): Value {
  return withObjects(value, (part) => (isMissing(part) ? new Unused(part, services) : part));
}

/** The filter or test of that name, which fails on an undefined value only where Jinja's does. */
export function takingUndefined(kind: 'filter' | 'test', name: string, plugin: BoundPlugin<Value>): BoundPlugin<Value> {
  const [answer, mayNotUse] = [ANSWERS[kind].get(name), MAY_NOT_USE[kind].get(name)];
  return (input, given, context) => {
    if (answer && isMissing(input)) return answer();
    // `map` and `select` hand their arguments on to another plugin.
    const args =
      given.positional.some(isUnused) || [...given.named.values()].some(isUnused)
        ? mapArguments(given, restored)
        : given;
    if (!mayNotUse) return plugin(input, args, context);
    const first = attempt(() => plugin(input, args, context));
    const where = first instanceof UndefinedError || isMissing(first) ? mayNotUse(input, args) : undefined;
    if (where) {
      const standIn = (value: Value): Value => withPrintableUndefined(value, context.templater);
      const second = attempt(() =>
        plugin(where === 'anywhere' ? standIn(input) : input, mapArguments(args, standIn), context),
      );
      if (!(second instanceof UserError)) return restored(second);
    }
    if (first instanceof UserError) throw first;
    return first;
  };
}

function isMissing(value: unknown): value is Undefined {
  return value instanceof Undefined && !value.fault;
}

function isUnused(value: Value): value is Unused {
  return value instanceof Unused;
}

function restored(value: Value): Value {
  return withObjects(value, (part) => (isUnused(part) ? part.missing : part));
}

export function mapArguments({ positional, named }: CallArguments, convert: (value: Value) => Value): CallArguments {
  return {
    positional: positional.map(convert),
    named: new Map(Array.from(named, ([name, value]) => [name, convert(value)])),
  };
}

/** A variable in whose definition `part` is undefined. */
export function undefinedAsAWhole(part: Undefined, name: string, definition: RawValue): Undefined {
  const whole = new Undefined(part.message, part.position);
  whole.suggest = part.suggest;
  whole.sought = {
    key: name,
    get hint(): string {
      const written = asWritten(definition);
      return `${typeof written === 'string' ? written : repr(written)}: ${part.message}. ${part.message}`;
    },
  };
  return whole;
}

function asWritten(raw: RawValue): Value {
  if (raw instanceof TemplateText) return raw.source;
  if (raw instanceof EncryptedText) return raw.envelope;
  if (raw instanceof Map) return new Map(Array.from(raw, ([key, part]) => [key, asWritten(part)]));
  return Array.isArray(raw) && !(raw instanceof Tuple) ? raw.map(asWritten) : raw;
}
