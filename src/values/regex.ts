import { backtrack } from './regex/backtrack.js';
import { parsePattern } from './regex/parse.js';
import { parseReplacement } from './regex/replacement.js';
import { translatePattern } from './regex/translate.js';
import type { ParsedPattern, RawMatch } from './regex/tree.js';

export interface PatternFlags {
  readonly ignoreCase?: boolean | undefined;
  readonly multiline?: boolean | undefined;
  readonly dotAll?: boolean | undefined;
  /** `\w`, `\d`, `\s` and `\b` know ASCII only, as in a pattern of bytes. */
  readonly ascii?: boolean | undefined;
}

export interface PythonMatch {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** By number, so the first is the whole match. A group that took no part is `undefined`. */
  readonly groups: readonly (string | undefined)[];
}

const ESCAPE_SET_OR_FLAGS = /\\[^]|\[\^?\]?(?:\\[^]|[^\]\\])*\]|\(\?[aimsux]+\)/g;
const CACHE_SIZE = 1000;
const cache = new Map<string, PythonPattern>();

/** Python's `re.compile`. A bad pattern is a `UserError`. */
export function compilePattern(source: string, flags: PatternFlags = {}): PythonPattern {
  const letters = [flags.ignoreCase && 'i', flags.multiline && 'm', flags.dotAll && 's', flags.ascii && 'a']
    .filter(Boolean)
    .join('');
  const key = `${letters}/${source}`;
  let pattern = cache.get(key);
  if (!pattern) {
    if (cache.size >= CACHE_SIZE) cache.clear();
    pattern = new PythonPattern(parsePattern(source, letters));
    cache.set(key, pattern);
  }
  return pattern;
}

/**
 * A pattern that Ansible would leave to the host's Python. Up to 3.10, which RHEL 9 and Ubuntu 22.04 have, flags such
 * as `(?i)` hold for the whole pattern wherever they stand, and roles for those systems write `^(?i)`.
 */
export function compileHostPattern(source: string, flags: PatternFlags = {}): PythonPattern {
  let leading = '';
  const rest = source.replace(ESCAPE_SET_OR_FLAGS, (piece) => {
    if (!piece.startsWith('(')) return piece;
    leading += piece;
    return '';
  });
  return compilePattern(leading + rest, flags);
}

/** Python's `re.escape`. */
export function escapePattern(text: string): string {
  return text.replace(/[()[\]{}?*+\-|^$\\.&~#\t-\r ]/g, '\\$&');
}

/** Runs on JavaScript's engine where that gives Python's answers, which is nearly always, and else on our own. */
export class PythonPattern {
  readonly groupCount: number;
  readonly groupNames: ReadonlyMap<string, number>;
  private readonly native: Record<'search' | 'match' | 'fullMatch', RegExp> | undefined;

  constructor(private readonly parsed: ParsedPattern) {
    this.groupCount = parsed.groupCount;
    this.groupNames = parsed.groupNames;
    const translated = translatePattern(parsed.root);
    this.native = translated && {
      search: new RegExp(translated.source, `${translated.flags}g`),
      match: new RegExp(translated.source, `${translated.flags}y`),
      fullMatch: new RegExp(`${translated.source}$`, `${translated.flags}y`),
    };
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

  /** Python's `subn`. A `limit` of 0 is none. */
  substitute(text: string, template: string, limit = 0): { text: string; count: number } {
    const parts = parseReplacement(template, this.parsed);
    const matches = this.findAll(text, limit);
    let result = '';
    let offset = 0;
    for (const found of matches) {
      result += text.slice(offset, found.start) + fill(parts, found);
      offset = found.end;
    }
    return { text: result + text.slice(offset), count: matches.length };
  }

  /** Python's `Match.expand`. */
  expand(found: PythonMatch, template: string): string {
    return fill(parseReplacement(template, this.parsed), found);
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

function fill(parts: readonly (string | number)[], { groups }: PythonMatch): string {
  return parts.map((part) => (typeof part === 'string' ? part : (groups[part] ?? ''))).join('');
}
