import { UserError } from '../errors/user-error.js';
import { fromJson } from '../values/json.js';
import { toText } from '../values/print.js';
import type { RawValue } from '../values/raw-value.js';
import { isDict, type Dict, type Value } from '../values/value.js';

interface Traits<Type> {
  readonly typeName: string;
  /** Throws a `UserError` that says what the value should have been. */
  readonly convert: (value: Value) => Type;
  readonly required: boolean;
  readonly aliases: readonly string[];
  readonly fallback?: Type;
  /** A password or the like, which no result or message may show. */
  readonly secret?: boolean;
  /** A path on the host, where `~` and `$NAME` are expanded. */
  readonly hostPath?: boolean;
  /** Reaches the module as it was written, templates and all. */
  readonly unrendered?: boolean;
  /** `None` is a value like any other. For most arguments it counts as not given. */
  readonly keepsNone?: boolean;
}

/** One argument of a module. It is required until `optional` or `default` says otherwise. */
export class Argument<Type> {
  constructor(readonly traits: Traits<Type>) {}

  optional(): Argument<Type | undefined> {
    return new Argument<Type | undefined>({ ...this.traits, required: false });
  }

  default(fallback: Type): Argument<Type> {
    return new Argument({ ...this.traits, required: false, fallback });
  }

  alias(...aliases: string[]): Argument<Type> {
    return new Argument({ ...this.traits, aliases });
  }

  keepNone(): Argument<Type> {
    return new Argument({ ...this.traits, keepsNone: true });
  }

  secret(): Argument<Type> {
    return new Argument({ ...this.traits, secret: true });
  }
}

/** Keys are the names that playbooks use. Text that is not `key=value` arrives as `_raw_params`. */
export type ArgumentSpec = Readonly<Record<string, Argument<unknown>>>;
export type ArgumentsOf<Spec extends ArgumentSpec> = {
  readonly [Name in keyof Spec]: Spec[Name] extends Argument<infer Type> ? Type : never;
};

function argument<Type>(
  typeName: string,
  convert: (value: Value) => Type,
  more: Partial<Traits<Type>> = {},
): Argument<Type> {
  return new Argument({ typeName, convert, required: true, aliases: [], ...more });
}

export const arg = {
  string: (): Argument<string> => argument('string', toText),
  path: (): Argument<string> => argument('path', toText, { hostPath: true }),
  boolean: (): Argument<boolean> => argument('boolean', toBoolean),
  integer: (): Argument<number> => argument('integer', toInteger),
  float: (): Argument<number> => argument('float', toFloat),
  dict: (): Argument<Dict> => argument('dict', toDict),
  value: (): Argument<Value> => argument('any', (value) => value),
  unrendered: (): Argument<RawValue> => argument<RawValue>('any', (value) => value, { unrendered: true }),
  custom: argument,

  /** A list, or text with commas between the items. */
  list<Item>({ traits }: Argument<Item>): Argument<readonly Item[]> {
    const convert = (value: Value): Item[] => toList(value).map((item) => traits.convert(item));
    return argument<readonly Item[]>(`list of ${traits.typeName}`, convert, { hostPath: traits.hostPath });
  },

  oneOf<const Choice extends string>(...choices: Choice[]): Argument<Choice> {
    return argument(choices.join(' | '), (value) => {
      // YAML reads a bare `yes` or `no` as a boolean, also where the choice is a word.
      const words = typeof value === 'boolean' ? (value ? TRUE_WORDS : FALSE_WORDS) : [toText(value)];
      const choice = choices.find((candidate) => words.includes(candidate));
      if (choice === undefined) throw new UserError(`must be one of: ${choices.join(', ')}, got: ${toText(value)}`);
      return choice;
    });
  },
};

const TRUE_WORDS = ['y', 'yes', 'on', '1', '1.0', 'true', 't'];
const FALSE_WORDS = ['n', 'no', 'off', '0', '0.0', 'false', 'f'];

export function toBoolean(value: Value): boolean {
  const word = toText(value).trim().toLowerCase();
  if (TRUE_WORDS.includes(word)) return true;
  if (FALSE_WORDS.includes(word)) return false;
  throw new UserError(`must be a boolean, got: ${toText(value)}`);
}

export function toInteger(value: Value): number {
  const number = typeof value === 'boolean' ? Number(value) : toFloat(value);
  if (!Number.isInteger(number)) throw new UserError(`must be a whole number, got: ${toText(value)}`);
  return number;
}

export function toFloat(value: Value): number {
  const text = toText(value).trim();
  if (!/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text)) throw new UserError(`must be a number, got: ${text}`);
  return Number(text);
}

export function toList(value: Value): Value[] {
  if (Array.isArray(value)) return value;
  if (isDict(value)) throw new UserError('must be a list, got a dictionary');
  return typeof value === 'string' ? value.split(',') : [value];
}

/** A dictionary, or text that holds one as JSON or as `a=1, b="x y"`. */
export function toDict(value: Value): Dict {
  const parsed = typeof value === 'string' ? dictInText(value) : value;
  if (!isDict(parsed)) throw new UserError(`must be a dictionary, got: ${toText(value)}`);
  return parsed;
}

function dictInText(text: string): Value {
  if (text.startsWith('{')) return jsonOrPythonLiteral(text);
  const words = text.match(/(?:\\.|"[^"]*"|'[^']*'|[^\s,\\"'])+/gs) ?? [];
  if (words.length === 0 || !words.every((word) => word.includes('='))) return text;
  return new Map(
    words.map((quoted) => {
      const word = quoted.replace(/\\(.)|"([^"]*)"|'([^']*)'/gs, '$1$2$3');
      const equals = word.indexOf('=');
      return [word.slice(0, equals), word.slice(equals + 1)];
    }),
  );
}

const JSON_WORDS: Readonly<Record<string, string>> = { True: 'true', False: 'false', None: 'null' };

/** A dict that went through `key={{ value }}` arrives as Python prints it, with single quotes. */
function jsonOrPythonLiteral(text: string): Value {
  const json = text.replace(
    /"(?:\\.|[^"\\])*"|'((?:\\.|[^'\\])*)'|\b(?:True|False|None)\b/gs,
    (token, inner?: string) =>
      inner === undefined
        ? (JSON_WORDS[token] ?? token)
        : `"${inner.replace(/\\.|"/gs, (piece) => (piece === '"' ? '\\"' : piece === "\\'" ? "'" : piece))}"`,
  );
  try {
    return fromJson(json);
  } catch (cause) {
    throw new UserError(`must be a dictionary, got text that is not JSON: ${text}`, { cause });
  }
}
