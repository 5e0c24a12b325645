import { didYouMean } from '../../errors/suggest.js';
import { UserError } from '../../errors/user-error.js';
import { repr, toText, typeName } from '../../values/print.js';
import type { RawDict, RawValue } from '../../values/raw-value.js';
import type { Dict, Scalar, Value } from '../../values/value.js';
import type { Argument, ArgumentSpec } from '../arguments.js';
import type { Module } from '../module.js';

export interface CheckedArguments {
  /** By their main names, converted, with defaults. */
  readonly values: Record<string, unknown>;
  readonly others: Dict;
  readonly warnings: readonly string[];
}

/** Checks and converts arguments as Ansible does. `called` is the module's name as the task spells it. */
export function checkArguments(called: string, module: Module, rendered: Dict, unrendered: RawDict): CheckedArguments {
  const unknown = unknownArguments(module, rendered.keys());
  if (unknown.length > 0) throw unsupportedArguments(called, module, unknown);

  const warnings: string[] = [];
  const values: Record<string, unknown> = {};
  const given = new Set<string>();
  const missing: string[] = [];
  for (const [name, argument] of Object.entries(module.args)) {
    const value = argument.traits.unrendered
      ? pick(name, argument, unrendered, warnings)
      : convert(name, argument, pick(name, argument, rendered, warnings));
    if (value !== undefined) given.add(name);
    else if (argument.traits.required) missing.push(name);
    values[name] = value === undefined ? argument.traits.fallback : value;
  }
  if (missing.length > 0) throw new UserError(`missing required arguments: ${missing.sort().join(', ')}`);
  for (const rule of module.rules ?? []) {
    const complaint = rule({ given, values });
    if (complaint !== undefined) throw new UserError(complaint);
  }
  const others = module.takesOtherArguments ? [...rendered].filter(([key]) => !mainName(module.args, toText(key))) : [];
  return { values, others: new Map(others), warnings };
}

/** The name in `spec` that `name` is, or is an alias of. */
export function mainName(spec: ArgumentSpec, name: string): string | undefined {
  if (Object.hasOwn(spec, name)) return name;
  return Object.keys(spec).find((main) => spec[main]?.traits.aliases.includes(name));
}

export function unknownArguments(module: Module, names: Iterable<Scalar>): string[] {
  if (module.takesOtherArguments) return [];
  return Array.from(names, (name) => toText(name)).filter((name) => mainName(module.args, name) === undefined);
}

export function unsupportedArguments(called: string, { args }: Module, unknown: readonly string[]): UserError {
  if (unknown.includes('_raw_params')) {
    return new UserError(`Action '${called}' does not support raw params.`, {
      hint: 'give each argument as name=value',
    });
  }
  const names = Object.keys(args).filter((name) => !name.startsWith('_'));
  const aliases = Object.values(args).flatMap(({ traits }) => traits.aliases);
  const supported = names.sort().join(', ') + (aliases.length > 0 ? ` (${aliases.sort().join(', ')})` : '');
  return new UserError(
    `Unsupported parameters for (${called}) module: ${unknown.toSorted().join(', ')}. Supported parameters include: ${supported}.`,
    { hint: unknown.map((name) => didYouMean(name, [...names, ...aliases])).find(Boolean) },
  );
}

/** An alias wins over the main name, and a later alias over an earlier one. */
function pick<Given extends RawValue>(
  name: string,
  { traits }: Argument<unknown>,
  given: ReadonlyMap<Scalar, Given>,
  warnings: string[],
): Given | undefined {
  let chosen = given.get(name);
  for (const alias of traits.aliases) {
    if (!given.has(alias)) continue;
    if (chosen !== undefined) warnings.push(`Both option ${name} and its alias ${alias} are set.`);
    chosen = given.get(alias);
  }
  return chosen === null && !traits.keepsNone ? undefined : chosen;
}

function convert(name: string, { traits }: Argument<unknown>, value: Value | undefined): unknown {
  try {
    return value === undefined ? undefined : traits.convert(value);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const message = wrongType(name, traits.typeName, value ?? null) ?? `value of ${name} ${error.message}`;
    throw new UserError(message, { hint: error.hint, cause: error });
  }
}

const PYTHON_TYPES: Readonly<Record<string, string>> = {
  boolean: 'bool',
  integer: 'int',
  float: 'float',
  dict: 'dict',
};

/** In Ansible's words, which playbooks match. */
function wrongType(name: string, wanted: string, value: Value): string | undefined {
  const type = PYTHON_TYPES[wanted];
  if (type === undefined) return undefined;
  const failure = `argument '${name}' is of type ${typeName(value)} and we were unable to convert to ${type}`;
  return `${failure}: The value ${repr(value)} is not a valid ${wanted}.`;
}
