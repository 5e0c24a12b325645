import { backtrack } from './backtrack.js';
import { translatePattern } from './translate.js';
import type { ParsedPattern, RawMatch } from './tree.js';

export interface PythonMatch {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** By number, so the first is the whole match. A group that took no part is `undefined`. */
  readonly groups: readonly (string | undefined)[];
}

/** A call of a matcher, as data that can go to another thread. */
export interface Question {
  readonly kind: 'search' | 'match' | 'fullMatch' | 'findAll';
  readonly text: string;
  readonly from?: number;
  readonly limit?: number;
}

/** Runs on JavaScript's engine where that gives Python's answers, which is nearly always, and else on our own. */
export class Matcher {
  private readonly native: Record<'search' | 'match' | 'fullMatch', RegExp> | undefined;

  constructor(private readonly parsed: ParsedPattern) {
    const translated = translatePattern(parsed.root);
    this.native = translated && {
      search: new RegExp(translated.source, `${translated.flags}g`),
      match: new RegExp(translated.source, `${translated.flags}y`),
      fullMatch: new RegExp(`${translated.source}$`, `${translated.flags}y`),
    };
  }

  /** So many steps take a tenth of a second at most. */
  get quickSteps(): number {
    return this.native ? 1e8 : 2e6;
  }

  answer({ kind, text, from, limit }: Question): PythonMatch[] {
    if (kind === 'findAll') return this.findAll(text, limit);
    const found = kind === 'search' ? this.search(text, from) : this[kind](text);
    return found ? [found] : [];
  }

  search(text: string, from = 0): PythonMatch | undefined {
    if (this.native) return execute(this.native.search, text, from);
    for (let start = from; start <= text.length; start = nextOffset(text, start)) {
      const found = backtrack(this.parsed, text, start, () => true);
      if (found) return finish(found);
    }
    return undefined;
  }

  match(text: string): PythonMatch | undefined {
    return this.native ? execute(this.native.match, text, 0) : finish(backtrack(this.parsed, text, 0, () => true));
  }

  fullMatch(text: string): PythonMatch | undefined {
    if (this.native) return execute(this.native.fullMatch, text, 0);
    return finish(backtrack(this.parsed, text, 0, (end) => end === text.length));
  }

  /** Python's `finditer`. A `limit` of 0 is none. */
  findAll(text: string, limit = 0): PythonMatch[] {
    const matches: PythonMatch[] = [];
    for (let found = this.search(text); found; found = this.matchAfter(found, text)) {
      if (matches.push(found) === limit) break;
    }
    return matches;
  }

  /** After an empty match Python looks for a longer one at the same place, where JavaScript moves on. */
  private matchAfter({ start, end }: PythonMatch, text: string): PythonMatch | undefined {
    if (end > start) return this.search(text, end);
    const longer = backtrack(this.parsed, text, start, (offset) => offset > start);
    return longer ? finish(longer) : this.search(text, nextOffset(text, start));
  }
}

function execute(expression: RegExp, text: string, from: number): PythonMatch | undefined {
  expression.lastIndex = from;
  const found = expression.exec(text);
  if (!found) return undefined;
  // V8 tries anchors between the halves of a surrogate pair, where no character starts.
  if ((text.codePointAt(found.index - 1) ?? 0) > 0xffff) return execute(expression, text, found.index + 1);
  return finish({ start: found.index, groups: [...found] });
}

function finish(found: RawMatch | undefined): PythonMatch | undefined {
  if (!found) return undefined;
  const text = found.groups[0] ?? '';
  return { start: found.start, end: found.start + text.length, text, groups: found.groups };
}

function nextOffset(text: string, offset: number): number {
  return offset + ((text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1);
}
