import { UserError } from '../../errors/user-error.js';
import { PyFunction, type CallArguments } from '../../values/function.js';
import { Undefined } from '../../values/undefined.js';
import { tuple, type Value } from '../../values/value.js';
import type { Evaluate, Execute, Frame } from './frame.js';
import { visiting } from './trail.js';

export interface MacroDefinition {
  readonly name: string;
  readonly parameters: readonly { readonly name: string; readonly fallback: Evaluate | undefined }[];
  readonly body: Execute;
  /** A macro takes extra arguments, or a `call` block, only if its body speaks of them. */
  readonly takes: Readonly<Record<'varargs' | 'kwargs' | 'caller', boolean>>;
}

export class Macro extends PyFunction {
  override readonly typeName = 'Macro';
  override readonly acceptsUndefined = true;

  constructor(
    private readonly definition: MacroDefinition,
    home: Frame,
  ) {
    const visit = { name: definition.name };
    super(definition.name, (args) =>
      visiting(visit, () => bind(definition, args, home.inner()).capture(definition.body)),
    );
  }

  override repr(): string {
    return `<Macro '${this.name}'>`;
  }

  override attribute(name: string): Value | undefined {
    const { parameters, takes } = this.definition;
    if (name === 'name') return this.name;
    if (name === 'arguments') return tuple(parameters.map((parameter) => parameter.name));
    if (name === 'catch_varargs') return takes.varargs;
    if (name === 'catch_kwargs') return takes.kwargs;
    return name === 'caller' ? takes.caller : undefined;
  }
}

function bind({ name: macro, parameters, takes }: MacroDefinition, args: CallArguments, frame: Frame): Frame {
  const { locals } = frame;
  const named = new Map(args.named);
  const take = (name: string): Value | undefined => {
    const value = named.get(name);
    named.delete(name);
    return value;
  };
  const given = parameters.map(({ name }, index) =>
    index < args.positional.length ? args.positional[index] : take(name),
  );
  if (takes.caller) locals.set('caller', take('caller') ?? new Undefined('No caller defined'));

  const [unknown] = named.keys();
  if (takes.kwargs) locals.set('kwargs', named);
  else if (unknown !== undefined) throw new UserError(`macro '${macro}' takes no keyword argument '${unknown}'`);
  const extra = args.positional.slice(parameters.length);
  if (takes.varargs) locals.set('varargs', tuple(extra));
  else if (extra.length > 0) throw new UserError(`macro '${macro}' takes at most ${parameters.length} argument(s)`);

  for (const [index, { name }] of parameters.entries()) {
    const value = given[index];
    locals.set(name, value === undefined ? new Undefined(`parameter '${name}' was not provided`) : value);
  }
  for (const [index, { name, fallback }] of parameters.entries()) {
    if (fallback && given[index] === undefined) locals.set(name, fallback(frame));
  }
  return frame;
}
