import { LIMITS } from '../errors/limits.js';
import { LoadError } from '../errors/user-error.js';
import { storedKey } from './dict-keys.js';
import { LETTER_ESCAPES } from './letter-escapes.js';
import { tuple, type Dict, type Scalar, type Value } from './value.js';

const DIGITS = String.raw`\d+(?:_\d+)*`;
const FLOAT = new RegExp(`^(?:${DIGITS}\\.(?:${DIGITS})?|\\.${DIGITS}|${DIGITS}(?=e))(?:e[-+]?${DIGITS})?$`, 'i');
const INTEGER = /^(?:0x(?:_?[\da-f])+|0o(?:_?[0-7])+|0b(?:_?[01])+|0(?:_?0)*|[1-9](?:_?\d)*)$/i;
const QUOTED = /^([ub]|b?r|rb)?('''|"""|'|")(.*)\2$/is;
const TOKEN =
  /#[^\n]*|[a-z]{0,2}(?:'''.*?'''|""".*?"""|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|"[^"\\\n]*(?:\\.[^"\\\n]*)*")|[\d._]+e[-+][\w.]*|[\w.]+|[^ \t\r\n]/gis;
const ESCAPE = /\\(?:([0-7]{1,3})|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|(.))/gs;
const WORDS = new Map<string, Scalar>(Object.entries({ True: true, False: false, None: null, '...': '...' }));
const WORDS_WITH_JSON = new Map([...WORDS, ...Object.entries({ true: true, false: false, null: null })]);
/** Python refuses to read a longer number. */
const MOST_DIGITS = 4300;

/** Thrown for most values, so it is made once. */
const NOT_A_LITERAL = new Error('not a Python literal');

/** Python's `ast.literal_eval`, or `undefined` if the text is no literal. A set becomes a list. */
export function pythonLiteral(text: string, { readsJsonWords = false } = {}): Value | undefined {
  // To Python, a last line of spaces is a stray indent.
  if (/\n[ \t]+$/.test(text.slice(text.trimEnd().length))) return undefined;
  try {
    return new LiteralParser(text, readsJsonWords ? WORDS_WITH_JSON : WORDS).whole();
  } catch (error) {
    if (error !== NOT_A_LITERAL) throw error;
    return undefined;
  }
}

class LiteralParser {
  private readonly tokens: string[] = [];
  private index = 0;

  constructor(
    text: string,
    private readonly words: ReadonlyMap<string, Scalar>,
  ) {
    for (const [token] of text.matchAll(TOKEN)) {
      if (token === '"' || token === "'") throw NOT_A_LITERAL;
      if (!token.startsWith('#')) this.tokens.push(token);
    }
  }

  whole(): Value {
    if (this.tokens.length === 0) throw NOT_A_LITERAL;
    return this.tupleOrValue(undefined, 0);
  }

  private value(depth: number): Value {
    if (depth > LIMITS.nesting) throw new LoadError(`values are nested more than ${LIMITS.nesting} deep`);
    const token = this.tokens[this.index++] ?? '';
    if (token === '(') return this.tupleOrValue(')', depth + 1);
    if (token === '[') return this.items(']', () => this.value(depth + 1));
    if (token === '{') return this.dictOrSet(depth + 1);
    if (token === 'set' && this.take('(') && this.take(')')) return [];
    if (token === '+') return number(this.tokens[this.index++] ?? '');
    if (token === '-') return -number(this.tokens[this.index++] ?? '');
    if (QUOTED.test(token)) return this.text(token);
    const word = this.words.get(token);
    return word === undefined ? number(token) : word;
  }

  private tupleOrValue(close: string | undefined, depth: number): Value {
    const items = this.items(close, () => this.value(depth));
    const [only] = items;
    return items.length === 1 && only !== undefined && this.tokens[this.index - 2] !== ',' ? only : tuple(items);
  }

  private dictOrSet(depth: number): Value {
    const dict: Dict = new Map();
    const isPair = this.items('}', () => {
      const key = storedKey(dict, toKey(this.value(depth)));
      const hasValue = this.take(':');
      dict.set(key, hasValue ? this.value(depth) : null);
      return hasValue;
    });
    if (!isPair.includes(false)) return dict;
    if (isPair.includes(true)) throw NOT_A_LITERAL;
    return [...dict.keys()];
  }

  private items<T>(close: string | undefined, item: () => T): T[] {
    const items: T[] = [];
    while (!this.take(close)) {
      items.push(item());
      if (!this.take(',') && this.tokens[this.index] !== close) throw NOT_A_LITERAL;
    }
    return items;
  }

  /** Neighbouring strings are one. */
  private text(first: string): Value {
    let text = unquote(first);
    while (QUOTED.test(this.tokens[this.index] ?? '')) text += unquote(this.tokens[this.index++] ?? '');
    return text;
  }

  private take(token: string | undefined): boolean {
    const isNext = this.tokens[this.index] === token;
    if (isNext) this.index++;
    return isNext;
  }
}

function number(token: string): bigint | number {
  if (token.length > MOST_DIGITS) throw NOT_A_LITERAL;
  if (INTEGER.test(token)) return BigInt(token.replaceAll('_', ''));
  if (FLOAT.test(token)) return Number(token.replaceAll('_', ''));
  throw NOT_A_LITERAL;
}

function toKey(value: Value): Scalar {
  if (value !== null && typeof value === 'object') throw NOT_A_LITERAL;
  return value;
}

function unquote(token: string): string {
  const [, prefix = '', , body = ''] = QUOTED.exec(token) ?? [];
  if (/r/i.test(prefix)) return body;
  return body.replace(ESCAPE, (whole, octal?: string, byte?: string, short?: string, long?: string, other?: string) => {
    if (other === undefined)
      return String.fromCodePoint(octal ? parseInt(octal, 8) : parseInt(byte ?? short ?? long ?? '', 16));
    if ('xuUN'.includes(other)) throw NOT_A_LITERAL;
    return LETTER_ESCAPES.get(other) ?? ('\\\'"'.includes(other) ? other : whole);
  });
}
