import { UserError } from '../../errors/user-error.js';

/** Reads a pattern or a replacement, and words its faults. */
export class PatternScanner {
  offset = 0;

  constructor(
    readonly source: string,
    private readonly what: 'regular expression' | 'replacement',
  ) {}

  get done(): boolean {
    return this.offset >= this.source.length;
  }

  /** The next character, or `''` at the end. */
  peek(): string {
    const code = this.source.codePointAt(this.offset);
    return code === undefined ? '' : String.fromCodePoint(code);
  }

  next(): string {
    const character = this.peek();
    this.offset += character.length;
    return character;
  }

  accept(text: string): boolean {
    if (!this.source.startsWith(text, this.offset)) return false;
    this.offset += text.length;
    return true;
  }

  /** Takes what a sticky pattern matches here. */
  take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.offset;
    const found = pattern.exec(this.source) ?? undefined;
    if (found) this.offset = pattern.lastIndex;
    return found;
  }

  /** Takes a group's name or number, and the character that ends it. */
  nameUntil(end: string): string {
    const index = this.source.indexOf(end, this.offset);
    if (index < 0) this.fail(`missing ${end}, unterminated name`);
    if (index === this.offset) this.fail('missing group name');
    const name = this.source.slice(this.offset, index);
    if (!/^(?:\d+|[\p{ID_Start}_]\p{ID_Continue}*)$/u.test(name)) this.fail(`bad character in group name '${name}'`);
    this.offset = index + 1;
    return name;
  }

  octal(digits: string): number {
    const code = parseInt(digits, 8);
    return code > 0o377 ? this.fail(`octal escape value \\${digits} outside of range 0-0o377`) : code;
  }

  fail(reason: string, offset = this.offset): never {
    throw new UserError(`bad ${this.what}: ${reason} at position ${offset}`);
  }
}

/** Escapes that mean the same in a set and in a replacement. */
export const CONTROL_ESCAPES: ReadonlyMap<string, number> = new Map(
  Object.entries({ a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 }),
);
