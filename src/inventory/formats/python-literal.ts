import { LIMITS } from '../../errors/limits.js';
import type { Position } from '../../errors/position.js';
import { storedKey } from '../../values/dict-keys.js';
import { LETTER_ESCAPES } from '../../values/letter-escapes.js';
import { TemplateText, trustedText, type RawDict, type RawValue } from '../../values/raw-value.js';
import type { Scalar } from '../../values/value.js';
import { tooDeep } from '../../yaml/syntax-error.js';

const DIGITS = String.raw`\d+(?:_\d+)*`;
const FLOAT = new RegExp(`^(?:${DIGITS}\\.(?:${DIGITS})?|\\.${DIGITS}|${DIGITS}(?=e))(?:e[-+]?${DIGITS})?$`, 'i');
const INTEGER = /^(?:0x(?:_?[\da-f])+|0o(?:_?[0-7])+|0b(?:_?[01])+|0(?:_?0)*|[1-9](?:_?\d)*)$/i;
const QUOTED = /^([ub]|b?r|rb)?('''|"""|'|")(.*)\2$/is;
const TOKEN =
  /#.*|[a-z]{0,2}(?:'''.*?'''|""".*?"""|'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*")|[\d._]+e[-+][\w.]*|[\w.]+|[^ \t]/gis;
const ESCAPE = /\\(?:([0-7]{1,3})|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|(.))/gs;
const WORDS = new Map<string, Scalar>(Object.entries({ True: true, False: false, None: null, '...': '...' }));
/** Python refuses to read a longer number. */
const MOST_DIGITS = 4300;

/** Thrown for most values, so it is made once. */
const NOT_A_LITERAL = new Error('not a Python literal');

/** A value in an INI inventory: what it means to Python if it is a literal there, and else the text itself. */
export function iniValue(text: string, position: Position): RawValue {
  try {
    return new LiteralParser(text, position).whole();
  } catch (error) {
    if (error !== NOT_A_LITERAL) throw error;
    return trustedText(text, position);
  }
}

class LiteralParser {
  private readonly tokens: string[] = [];
  private index = 0;

  constructor(
    text: string,
    private readonly position: Position,
  ) {
    for (const [token] of text.matchAll(TOKEN)) {
      if (token === '"' || token === "'") throw NOT_A_LITERAL;
      if (!token.startsWith('#')) this.tokens.push(token);
    }
  }

  whole(): RawValue {
    if (this.tokens.length === 0) throw NOT_A_LITERAL;
    return this.tupleOrValue(undefined, 0);
  }

  private value(depth: number): RawValue {
    if (depth > LIMITS.nesting) throw tooDeep(this.position);
    const token = this.tokens[this.index++] ?? '';
    if (token === '(') return this.tupleOrValue(')', depth + 1);
    if (token === '[') return this.items(']', () => this.value(depth + 1));
    if (token === '{') return this.dictOrSet(depth + 1);
    if (token === 'set' && this.take('(') && this.take(')')) return [];
    if (token === '+') return number(this.tokens[this.index++] ?? '');
    if (token === '-') return -number(this.tokens[this.index++] ?? '');
    if (QUOTED.test(token)) return this.text(token);
    const word = WORDS.get(token);
    return word === undefined ? number(token) : word;
  }

  private tupleOrValue(close: string | undefined, depth: number): RawValue {
    const items = this.items(close, () => this.value(depth));
    const [only] = items;
    return items.length === 1 && only !== undefined && this.tokens[this.index - 2] !== ',' ? only : items;
  }

  private dictOrSet(depth: number): RawValue {
    const dict: RawDict = new Map();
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
  private text(first: string): RawValue {
    let text = unquote(first);
    while (QUOTED.test(this.tokens[this.index] ?? '')) text += unquote(this.tokens[this.index++] ?? '');
    return trustedText(text, this.position);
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

function toKey(value: RawValue): Scalar {
  if (value instanceof TemplateText) return value.source;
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
