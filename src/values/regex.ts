import { withinTime } from '../effects/deadline.js';
import { checkTime, checkTimeAtTimes, wasComputedAside } from '../effects/evaluation.js';
import { computed } from '../effects/jobs.js';
import { Matcher, type PythonMatch, type Question } from './regex/matcher.js';
import { parsePattern } from './regex/parse.js';
import { parseReplacement } from './regex/replacement.js';
import type { slowMatch } from './regex/slow-match.js';
import type { ParsedPattern } from './regex/tree.js';
import { longestQuickText, sampledCharacters } from './regex/worst-case.js';
import { TextCache } from './text-cache.js';

export interface PatternFlags {
  readonly ignoreCase?: boolean | undefined;
  readonly multiline?: boolean | undefined;
  readonly dotAll?: boolean | undefined;
  /** `\w`, `\d`, `\s` and `\b` know ASCII only, as in a pattern of bytes. */
  readonly ascii?: boolean | undefined;
}

export type { PythonMatch };

const ESCAPE_SET_OR_FLAGS = /\\[^]|\[\^?\]?(?:\\[^]|[^\]\\])*\]|\(\?[aimsux]+\)/g;
const MOMENT_MS = 100;
const LONGEST_MOMENT_MS = 2000;
const CHARACTERS_PER_MS = 20_000;
/** A text so many times shorter than the longest quick one takes less time to match than the clock does to read. */
const FAR_SHORTER = 4096;
/** By then watching has cost as much as finding out whether it is needed. */
const MATCHES_BEFORE_A_CLOSER_LOOK = 20;

const patterns = new TextCache<PythonPattern>();

/** Python's `re.compile`. A bad pattern is a `UserError`. */
export function compilePattern(source: string, flags: PatternFlags = {}): PythonPattern {
  const letters = [flags.ignoreCase && 'i', flags.multiline && 'm', flags.dotAll && 's', flags.ascii && 'a']
    .filter(Boolean)
    .join('');
  return patterns.get(`${letters}/${source}`, () => new PythonPattern(source, letters));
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

/** Whatever the pattern and the text, a match holds up the controller only briefly, and can be stopped. */
export class PythonPattern {
  readonly groupCount: number;
  readonly groupNames: ReadonlyMap<string, number>;
  private readonly parsed: ParsedPattern;
  private readonly matcher: Matcher;
  private quickLength: number;
  private watchedMatches = 0;

  constructor(
    private readonly source: string,
    private readonly letters: string,
  ) {
    this.parsed = parsePattern(source, letters);
    this.groupCount = this.parsed.groupCount;
    this.groupNames = this.parsed.groupNames;
    this.matcher = new Matcher(this.parsed);
    this.quickLength = longestQuickText(this.parsed.root, this.matcher.quickSteps);
  }

  search(text: string, from = 0): PythonMatch | undefined {
    return this.isQuick(text) ? this.matcher.search(text, from) : this.watched({ kind: 'search', text, from })[0];
  }

  match(text: string): PythonMatch | undefined {
    return this.isQuick(text) ? this.matcher.match(text) : this.watched({ kind: 'match', text })[0];
  }

  fullMatch(text: string): PythonMatch | undefined {
    return this.isQuick(text) ? this.matcher.fullMatch(text) : this.watched({ kind: 'fullMatch', text })[0];
  }

  /** Python's `finditer`. A `limit` of 0 is none. */
  findAll(text: string, limit = 0): PythonMatch[] {
    return this.isQuick(text) ? this.matcher.findAll(text, limit) : this.watched({ kind: 'findAll', text, limit });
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

  private isQuick(text: string): boolean {
    if (text.length * FAR_SHORTER < this.quickLength) checkTimeAtTimes();
    else checkTime();
    return text.length <= this.quickLength;
  }

  /** Tries here for a moment, and then in a thread. */
  private watched(question: Question): PythonMatch[] {
    const { source, letters, matcher } = this;
    if (++this.watchedMatches === MATCHES_BEFORE_A_CLOSER_LOOK) {
      this.quickLength = longestQuickText(this.parsed.root, matcher.quickSteps, sampledCharacters(source));
    }
    const { text, ...rest } = question;
    const key = (): string => JSON.stringify([source, letters, rest]) + text;
    const moment = Math.min(LONGEST_MOMENT_MS, MOMENT_MS + text.length / CHARACTERS_PER_MS);
    const quick = wasComputedAside(key) ? undefined : withinTime(moment, () => matcher.answer(question));
    return quick ?? computed<typeof slowMatch>('slowMatch', { ...question, source, letters }, key());
  }
}

function fill(parts: readonly (string | number)[], { groups }: PythonMatch): string {
  return parts.map((part) => (typeof part === 'string' ? part : (groups[part] ?? ''))).join('');
}
