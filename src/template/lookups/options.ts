import { UserError } from '../../errors/user-error.js';
import { withArguments, type Arguments } from '../../values/arguments.js';
import { repr, toText } from '../../values/print.js';
import { sourceText } from '../../values/raw-value.js';
import type { Value } from '../../values/value.js';
import { parseKeyValues } from '../../yaml/key-value.js';
import { booleanWord, wholeNumber } from '../plugin-options.js';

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
    return value === undefined ? undefined : Number(wholeNumber(value, name));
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

/** Runs `body` for each term such as `name key=value`, whose options override the named arguments. */
export function forEachTerm(
  terms: readonly Value[],
  args: Arguments,
  body: (subject: string, options: Options) => Value[],
  split = splitTerm,
): Value[] {
  const shared = args.restNamed();
  return terms.flatMap((term) => {
    const { subject, options } = split(toText(term));
    return withArguments({ positional: [], named: new Map([...shared, ...options]) }, (merged) =>
      body(subject, new Options(merged)),
    );
  });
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
