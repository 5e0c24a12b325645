import { didYouMean } from '../errors/suggest.js';
import { UserError } from '../errors/user-error.js';
import { PyFunction, type CallArguments } from './function.js';
import { asInteger, asNumber, toFloat } from './numbers.js';
import { toText, typeName } from './print.js';
import { isTruthy } from './truth.js';
import { defined, Undefined } from './undefined.js';
import { isDict, type Dict, type Value } from './value.js';

/** Runs `body`, and refuses the arguments that it did not read. */
export function withArguments<Result>(call: CallArguments, body: (args: Arguments) => Result): Result {
  const args = new Arguments(call);
  const result = body(args);
  args.refuseUnread();
  return result;
}

export function method(name: string, body: (args: Arguments) => Value): PyFunction {
  return new PyFunction(name, (call) => withArguments(call, body));
}

/**
 * Binds arguments as Python does. Each read declares the next parameter, so read them all, in their order.
 * A parameter without a fallback is required; the `optional` readers take `None` for absent.
 */
export class Arguments {
  private position = 0;
  private readonly declared: string[] = [];

  constructor(private readonly call: CallArguments) {}

  /** The argument as it was passed, `None` included. */
  given(name: string): Value | undefined {
    this.declared.push(name);
    const named = this.call.named.get(name);
    if (this.position >= this.call.positional.length) return named;
    if (named !== undefined) throw new UserError(`the argument '${name}' is given twice`);
    return this.call.positional[this.position++];
  }

  value(name: string, fallback?: Value): Value {
    const given = this.given(name);
    const value = given === undefined ? fallback : given;
    if (value === undefined) throw new UserError(`the argument '${name}' is missing`);
    return value;
  }

  optional(name: string): Value | undefined {
    return this.given(name) ?? undefined;
  }

  text(name: string, fallback?: string): string {
    return requireText(this.value(name, fallback), `'${name}'`);
  }

  optionalText(name: string): string | undefined {
    const value = this.optional(name);
    return value === undefined ? undefined : requireText(value, `'${name}'`);
  }

  integer(name: string, fallback?: number): number {
    return Number(requireInteger(this.value(name, fallback === undefined ? undefined : BigInt(fallback)), `'${name}'`));
  }

  optionalInteger(name: string): number | undefined {
    const value = this.optional(name);
    return value === undefined ? undefined : Number(requireInteger(value, `'${name}'`));
  }

  flag(name: string, fallback = false): boolean {
    return isTruthy(this.value(name, fallback));
  }

  /** `refusal` words the fault, for an argument whose message playbooks match. */
  choice<Choice extends string>(
    name: string,
    choices: readonly Choice[],
    fallback?: Choice,
    refusal?: (given: string) => string,
  ): Choice {
    const value = this.value(name, fallback);
    const choice = choices.find((candidate) => candidate === value);
    if (choice !== undefined) return choice;
    const rule = `'${name}' must be one of: ${choices.join(', ')}`;
    throw refusal ? new UserError(refusal(toText(value)), { hint: rule }) : new UserError(rule);
  }

  /** Python's `*args`. What is read after it can only be given by name. */
  rest(): Value[] {
    const rest = this.call.positional.slice(this.position);
    this.position = this.call.positional.length;
    return rest;
  }

  /** Python's `**kwargs`. */
  restNamed(): Map<string, Value> {
    const rest = new Map([...this.call.named].filter(([name]) => !this.declared.includes(name)));
    this.declared.push(...rest.keys());
    return rest;
  }

  /** `withArguments` ends with this; a function with side effects calls it before they begin. */
  refuseUnread(): void {
    const { positional, named } = this.call;
    if (this.position < positional.length) {
      throw new UserError(`too many arguments: ${positional.length} given, at most ${this.position} taken`);
    }
    for (const name of named.keys()) {
      if (this.declared.includes(name)) continue;
      throw new UserError(`unknown argument '${name}'`, { hint: didYouMean(name, this.declared) });
    }
  }
}

export function requireText(value: Value, what = 'the input'): string {
  if (typeof value !== 'string') throw wrongType(value, what, 'a string');
  return value;
}

export function requireInteger(value: Value, what = 'the input'): bigint {
  const integer = asInteger(value);
  if (integer === undefined) throw wrongType(value, what, 'an integer');
  return integer;
}

export function requireDict(value: Value, what = 'the input'): Dict {
  if (!isDict(value)) throw wrongType(value, what, 'a dict');
  return value;
}

export function wrongType(value: Value, what: string, wanted: string): UserError {
  if (value instanceof Undefined) value.fail();
  return new UserError(`${what} must be ${wanted}, not ${typeName(value)}`);
}

/** As Python prints `type(value)`. */
export function classOf(value: Value): string {
  return `<class '${typeName(defined(value))}'>`;
}

export function requireFloat(value: Value, what = 'the input'): number {
  const number = asNumber(value);
  if (number === undefined) throw wrongType(value, what, 'a number');
  return toFloat(number);
}
