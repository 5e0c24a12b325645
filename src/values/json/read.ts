import { LIMITS } from '../../errors/limits.js';
import { lineAndColumn } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import type { Dict, Value } from '../value.js';

/** It never quotes the text, which may be secret. */
export class JsonError extends UserError {
  constructor(
    readonly reason: string,
    readonly offset: number,
    text: string,
  ) {
    const { line, column } = lineAndColumn({ file: { path: '', text }, offset });
    super(`bad JSON: ${reason} at line ${line}, column ${column}`);
  }
}

/** Python's `json.loads`. `JSON.parse` would lose `2.0`, large integers and the order of numeric keys. */
export function fromJson(text: string): Value {
  return new JsonReader(text).document();
}

const SPACE = /[ \t\n\r]*/y;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?|NaN|-?Infinity/y;
const PLAIN_TEXT = /[^"\\\0-\x1f]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

class JsonReader {
  private offset = 0;

  constructor(private readonly text: string) {}

  document(): Value {
    const value = this.value(0);
    this.take(SPACE);
    return this.offset < this.text.length ? this.fail('extra data') : value;
  }

  private value(depth: number): Value {
    if (depth > LIMITS.nesting) this.fail(`more than ${LIMITS.nesting} levels of nesting`);
    if (this.accept('"')) return this.string();
    if (this.accept('{')) return this.object(depth + 1);
    if (this.accept('[')) return this.array(depth + 1);
    if (this.accept('null')) return null;
    if (this.accept('true')) return true;
    if (this.accept('false')) return false;
    const number = this.take(NUMBER) ?? this.fail('expected a value');
    return /^-?\d+$/.test(number) ? BigInt(number) : Number(number);
  }

  private object(depth: number): Dict {
    const members: Dict = new Map();
    if (this.accept('}')) return members;
    do {
      const key = this.accept('"') ? this.string() : this.fail('expected a name in double quotes');
      if (!this.accept(':')) this.fail("expected ':'");
      members.set(key, this.value(depth));
    } while (this.accept(','));
    return this.accept('}') ? members : this.fail("expected ',' or '}'");
  }

  private array(depth: number): Value[] {
    const items: Value[] = [];
    if (this.accept(']')) return items;
    do items.push(this.value(depth));
    while (this.accept(','));
    return this.accept(']') ? items : this.fail("expected ',' or ']'");
  }

  private string(): string {
    const start = this.offset;
    let escaped = false;
    for (this.take(PLAIN_TEXT); this.take(ESCAPE); this.take(PLAIN_TEXT)) escaped = true;
    const end = this.text[this.offset];
    if (end === undefined) this.fail('unterminated string');
    if (end !== '"') this.fail(end === '\\' ? 'invalid escape' : 'invalid control character');
    const body = this.text.slice(start, this.offset++);
    return escaped ? String(JSON.parse(`"${body}"`)) : body;
  }

  private accept(token: string): boolean {
    if (this.text.charCodeAt(this.offset) <= 32) this.take(SPACE);
    if (!this.text.startsWith(token, this.offset)) return false;
    this.offset += token.length;
    return true;
  }

  private take(pattern: RegExp): string | undefined {
    const start = (pattern.lastIndex = this.offset);
    if (!pattern.test(this.text)) return undefined;
    this.offset = pattern.lastIndex;
    return this.text.slice(start, this.offset);
  }

  private fail(reason: string): never {
    throw new JsonError(reason, this.offset, this.text);
  }
}
