import { LIMITS } from '../../errors/limits.js';
import { boundarySource, categorySource, literalSource, readEscape, readSet } from './characters.js';
import { PatternScanner } from './scanner.js';
import { widthOf, type ParsedPattern, type PatternNode, type Width } from './tree.js';

const EMPTY: PatternNode = { kind: 'sequence', items: [] };
const MAX_REPEAT = 2 ** 32 - 1;

/** `flags` holds Python's letters for them, as in `(?im)`. */
export function parsePattern(source: string, flags: string): ParsedPattern {
  return new PatternParser(source, flags).parse();
}

class PatternParser {
  private readonly scanner: PatternScanner;
  private readonly groupNames = new Map<string, number>();
  /** A group has a width once it is closed. */
  private readonly widths = new Map<number, Width>();
  private groupCount = 0;
  private highestCondition = 0;
  private depth = 0;

  constructor(
    source: string,
    private flags: string,
  ) {
    this.scanner = new PatternScanner(source, 'regular expression');
  }

  parse(): ParsedPattern {
    this.globalFlags();
    const root = this.choice();
    if (!this.scanner.done) this.scanner.fail('unbalanced parenthesis');
    if (this.highestCondition > this.groupCount) this.scanner.fail(`invalid group reference ${this.highestCondition}`);
    return { root, groupCount: this.groupCount, groupNames: this.groupNames };
  }

  private globalFlags(): void {
    for (;;) {
      this.skipIgnored();
      const letters = this.scanner.take(/\(\?([aimsux]+)\)/y)?.[1];
      if (letters === undefined) return;
      this.flags += letters;
      if (this.has('a') && this.has('u')) this.scanner.fail("flags 'a' and 'u' are incompatible");
    }
  }

  private has(flag: string): boolean {
    return this.flags.includes(flag);
  }

  private skipIgnored(): void {
    const ignored = this.has('x') ? /[\t-\r ]+|#[^\n]*|\(\?#(?:\\[^]|[^\\)])*\)/y : /\(\?#(?:\\[^]|[^\\)])*\)/y;
    while (this.scanner.take(ignored));
  }

  private choice(): PatternNode {
    const first = this.sequence();
    const items = [first];
    while (this.scanner.accept('|')) items.push(this.sequence());
    return items.length === 1 ? first : { kind: 'choice', items };
  }

  private sequence(): PatternNode {
    const items: PatternNode[] = [];
    for (this.skipIgnored(); !/^[|)]?$/.test(this.scanner.peek()); this.skipIgnored()) {
      const start = this.scanner.offset;
      if (this.bounds()) this.scanner.fail('nothing to repeat', start);
      items.push(this.repeated(this.item()));
    }
    return { kind: 'sequence', items };
  }

  private repeated(body: PatternNode): PatternNode {
    if (body.kind === 'anchor') return body;
    this.skipIgnored();
    const bounds = this.bounds();
    if (!bounds) return body;
    const mode = this.scanner.take(/[?+]/y)?.[0];
    this.skipIgnored();
    const start = this.scanner.offset;
    if (this.bounds()) this.scanner.fail('multiple repeat', start);
    const [min, max] = bounds;
    if (mode !== '+') return { kind: 'repeat', min, max, lazy: mode === '?', body };
    // Python never backtracks into one round of a possessive repeat, not even to make the next round match.
    const round: PatternNode = body.kind === 'character' ? body : { kind: 'atomic', body };
    return { kind: 'atomic', body: { kind: 'repeat', min, max, lazy: false, body: round } };
  }

  private bounds(): Width | undefined {
    const [sign, low, comma, high] = this.scanner.take(/[*+?]|\{(?!\})(\d*)(?:(,)(\d*))?\}/y) ?? [];
    if (sign === undefined) return undefined;
    if (low === undefined) return [sign === '+' ? 1 : 0, sign === '?' ? 1 : Infinity];
    const min = Number(low);
    const max = comma ? Number(high || Infinity) : min;
    if (Math.max(min, Number(high ?? 0)) >= MAX_REPEAT) this.scanner.fail('the repetition number is too large');
    return max < min ? this.scanner.fail('min repeat greater than max repeat') : [min, max];
  }

  private item(): PatternNode {
    const character = this.scanner.next();
    switch (character) {
      case '(':
        return this.group();
      case '[':
        return this.character(readSet(this.scanner, this.has('a')));
      case '\\':
        return this.escape();
      case '.':
        return { kind: 'character', source: this.has('s') ? '[^]' : '[^\\n]' };
      // JavaScript's `m` flag would also end a line at `\r`.
      case '^':
        return { kind: 'anchor', source: this.has('m') ? '(?:^|(?<=\\n))' : '^' };
      case '$':
        return { kind: 'anchor', source: this.has('m') ? '(?=\\n|$)' : '(?=\\n?$)' };
      default:
        return this.character(literalSource(character.codePointAt(0) ?? 0));
    }
  }

  private character(source: string): PatternNode {
    return { kind: 'character', source, ignoreCase: this.has('i') };
  }

  private escape(): PatternNode {
    const anchor = this.scanner.take(/[AZzbB]/y)?.[0];
    if (anchor === 'b' || anchor === 'B') {
      return { kind: 'anchor', source: boundarySource(this.has('a'), anchor === 'B') };
    }
    if (anchor) return { kind: 'anchor', source: anchor === 'A' ? '^' : '$' };
    const number = this.scanner.take(/(?![0-7]{3})[1-9]\d?/y)?.[0];
    if (number) return this.reference(Number(number));
    const escaped = readEscape(this.scanner, this.has('a'));
    if (typeof escaped === 'number') return this.character(literalSource(escaped));
    return { kind: 'character', source: categorySource(escaped) };
  }

  private reference(index: number): PatternNode {
    if (index > this.groupCount) this.scanner.fail(`invalid group reference ${index}`);
    const width = this.widths.get(index) ?? this.scanner.fail('cannot refer to an open group');
    return { kind: 'reference', index, width, ignoreCase: this.has('i') };
  }

  private group(): PatternNode {
    const start = this.scanner.offset - 1;
    if (++this.depth > LIMITS.nesting) this.scanner.fail(`groups nest deeper than ${LIMITS.nesting}`);
    const node = this.scanner.accept('?') ? this.extension(start) : this.capture();
    if (!this.scanner.accept(')')) this.scanner.fail('missing ), unterminated subpattern', start);
    this.depth--;
    return node;
  }

  private capture(name?: string): PatternNode {
    const index = ++this.groupCount;
    if (name !== undefined) {
      if (/^\d/.test(name)) this.scanner.fail(`bad character in group name '${name}'`);
      if (this.groupNames.has(name)) this.scanner.fail(`redefinition of group name '${name}'`);
      this.groupNames.set(name, index);
    }
    const body = this.choice();
    this.widths.set(index, widthOf(body));
    return { kind: 'capture', index, body };
  }

  private extension(start: number): PatternNode {
    const { scanner } = this;
    if (scanner.accept('P<')) return this.capture(scanner.nameUntil('>'));
    if (scanner.accept('P=')) {
      const index = this.groupNamed(scanner.nameUntil(')'));
      scanner.offset--;
      return this.reference(index);
    }
    if (scanner.accept('>')) return { kind: 'atomic', body: this.choice() };
    if (scanner.accept('(')) return this.conditional(scanner.nameUntil(')'));
    const look = scanner.take(/<?[=!]/y)?.[0];
    if (look) return this.look(look.startsWith('<'), look.endsWith('!'));
    const [scope, on = '', off = ''] = scanner.take(/([aimsux]*)(?:-([imsx]+))?:/y) ?? [];
    if (scope) return this.scoped(on, off);
    if (scanner.take(/[aimsux]+\)/y)) scanner.fail('global flags not at the start of the expression', start);
    return scanner.fail(`unknown extension ?${scanner.peek()}`, start + 1);
  }

  private groupNamed(name: string): number {
    return this.groupNames.get(name) ?? this.scanner.fail(`unknown group name '${name}'`);
  }

  private look(behind: boolean, negated: boolean): PatternNode {
    const body = this.choice();
    const [min, max] = widthOf(body);
    if (behind && min !== max) this.scanner.fail('look-behind requires fixed-width pattern');
    return { kind: 'look', behind, negated, body };
  }

  private conditional(name: string): PatternNode {
    const index = /^\d/.test(name) ? Number(name) : this.groupNamed(name);
    if (index === 0) this.scanner.fail('bad group number');
    this.highestCondition = Math.max(this.highestCondition, index);
    const yes = this.sequence();
    const no = this.scanner.accept('|') ? this.sequence() : EMPTY;
    if (this.scanner.peek() === '|') this.scanner.fail('conditional backref with more than two branches');
    return { kind: 'conditional', index, yes, no };
  }

  private scoped(on: string, off: string): PatternNode {
    if ([...on].some((flag) => off.includes(flag))) this.scanner.fail('bad inline flags: flag turned on and off');
    if (on.includes('a') && on.includes('u')) this.scanner.fail("flags 'a' and 'u' are incompatible");
    const outer = this.flags;
    const dropped = on.includes('u') ? `${off}a` : off;
    this.flags = [...outer, ...on].filter((flag) => !dropped.includes(flag)).join('');
    const body = this.choice();
    this.flags = outer;
    return body;
  }
}
