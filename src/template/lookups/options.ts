import { didYouMean } from '../../errors/suggest.js';
import { UserError } from '../../errors/user-error.js';
import { withArguments, type Arguments } from '../../values/arguments.js';
import { parseInteger } from '../../values/number-text.js';
import { repr, toText } from '../../values/print.js';
import { sourceText } from '../../values/raw-value.js';
import type { Value } from '../../values/value.js';
import { parseKeyValues } from '../../yaml/key-value.js';
import { floatOf } from '../filters/numbers.js';
import { booleanWord } from '../plugin-options.js';

/** A lookup's options. Unlike a filter's arguments they may come as text, and `None` stands for the default. */
export class Options {
  constructor(private readonly args: Arguments) {}

  value(name: string): Value | undefined {
    return this.args.optional(name);
  }

  text(name: string): string | undefined {
    const value = this.value(name);
    return value === undefined ? undefined : toText(value);
  }

  integer(name: string): number | undefined {
    const value = this.value(name);
    return value === undefined ? undefined : Number(integerOption(name, value));
  }

  flag(name: string, fallback = false): boolean {
    const value = this.value(name) ?? fallback;
    const flag = booleanWord(value);
    if (flag === undefined) throw new UserError(`'${name}' must be true or false, not ${repr(value)}`);
    return flag;
  }

  /** Call it before side effects begin. */
  refuseUnread(): void {
    this.args.refuseUnread();
  }
}

/** A whole float counts, also as text: a division in a template gives one, as in `end={{ n / 2 }}`. */
export function integerOption(name: string, value: Value): bigint {
  const exact = parseInteger(toText(value));
  if (exact !== undefined) return exact;
  const number = floatOf(value);
  if (number !== undefined && Number.isInteger(number)) return BigInt(number);
  throw new UserError(`'${name}' has an invalid value: ${repr(value)} is not an integer`);
}

/** Runs `body` for each term such as `name key=value`, whose options override the named arguments. */
export function forEachTerm(
  terms: readonly Value[],
  args: Arguments,
  body: (subject: string, options: Options) => Value[],
  { names, split = splitTerm, refusal = (name) => `'${name}' is not a valid option` }: TermRules = {},
): Value[] {
  const shared = args.restNamed();
  return terms.flatMap((term) => {
    const { subject, options } = split(toText(term));
    const stray = names && options.find(([name]) => !names.includes(name));
    if (stray) throw new UserError(refusal(stray[0]), { hint: didYouMean(stray[0], names) });
    return withArguments({ positional: [], named: new Map([...shared, ...options]) }, (merged) =>
      body(subject, new Options(merged)),
    );
  });
}

interface TermRules {
  /** The options that a term may hold, to refuse others before anything is read. */
  readonly names?: readonly string[];
  readonly split?: (term: string) => Term;
  readonly refusal?: (strayName: string) => string;
}

export interface Term {
  readonly subject: string;
  readonly options: readonly (readonly [name: string, value: string])[];
}

function splitTerm(term: string): Term {
  const parts = Array.from(
    parseKeyValues(term, { commandLine: false }),
    ([key, value]) => [toText(key), sourceText(value) ?? ''] as const,
  );
  return {
    subject: parts.find(([key]) => key === '_raw_params')?.[1] ?? '',
    options: parts.filter(([key]) => key !== '_raw_params'),
  };
}
