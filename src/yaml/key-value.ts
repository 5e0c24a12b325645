import type { Position } from '../errors/position.js';
import { LoadError } from '../errors/user-error.js';
import { LETTER_ESCAPES } from '../values/letter-escapes.js';
import { trustedText, type RawDict } from '../values/raw-value.js';
import { unquote } from '../values/unquote.js';

export interface KeyValueOptions {
  /** The text is a command, in which only a few keys are arguments of the module. */
  readonly commandLine: boolean;
  readonly position?: Position | undefined;
}

const COMMAND_KEYS = /^(creates|removes|chdir|executable|warn|stdin|stdin_add_newline|strip_empty_ends)$/;

/** Reads `a=1 b="x y" c={{ z }}`. The words that are not arguments go, with their spacing, under `_raw_params`. */
export function parseKeyValues(text: string, { commandLine, position }: KeyValueOptions): RawDict {
  const result: RawDict = new Map();
  const rest: string[] = [];
  for (const word of splitWords(text, position)) {
    const decoded = decodeEscapes(word, position);
    const equals = decoded.search(/(?<=[^\\])=/);
    const key = decoded.slice(0, equals);
    if (equals < 0) rest.push(decoded.includes('=') ? decoded.replaceAll('\\=', '=') : word);
    else if (commandLine && !COMMAND_KEYS.test(key)) rest.push(word);
    else result.set(key.trim(), trustedText(unquote(decoded.slice(equals + 1).trim()), position));
  }
  if (rest.length > 0) result.set('_raw_params', trustedText(joinWords(rest), position));
  return result;
}

/**
 * Splits at spaces and line breaks outside quotes and Jinja. A word keeps its quotes, and the further spaces and
 * line breaks that follow it. A backslash on its own is dropped, and joins its line to the next.
 */
function splitWords(text: string, position: Position | undefined): string[] {
  const words: string[] = [];
  const extend = (more: string): number => words.push((words.pop() ?? '') + more);
  const nesting = new Nesting();
  const lines = text.split('\n');
  for (const [lineIndex, line] of lines.entries()) {
    let isContinued = false;
    for (const [index, piece] of line.split(' ').entries()) {
      if (piece === '\\' && !nesting.quote) isContinued = true;
      else if (index > 0 && (piece === '' || nesting.isOpen())) extend(` ${piece}`);
      else if (nesting.isOpen()) extend(piece);
      else if (piece !== '') words.push(piece);
      nesting.pass(piece);
    }
    if (lineIndex < lines.length - 1 && !isContinued) extend('\n');
  }
  if (nesting.isOpen()) {
    throw new LoadError(`${nesting.quote ? `a quote (${nesting.quote})` : 'a "{{", "{%" or "{#"'} is never closed`, {
      position,
      hint: 'arguments written as a mapping, such as "cmd: …", need not be balanced',
    });
  }
  return words;
}

const JINJA_MARKS = [
  ['{{', '}}'],
  ['{%', '%}'],
  ['{#', '#}'],
] as const;

/** Quotes and Jinja marks are counted apart from each other, as Ansible counts them. */
class Nesting {
  quote: string | undefined;
  private depths = [0, 0, 0];

  isOpen(): boolean {
    return this.quote !== undefined || this.depths.some((depth) => depth > 0);
  }

  pass(piece: string): void {
    if (!/["'{}]/.test(piece)) return;
    for (const [mark] of piece.matchAll(/(?<!\\)["']/g)) {
      if (this.quote === undefined) this.quote = mark;
      else if (this.quote === mark) this.quote = undefined;
    }
    this.depths = JINJA_MARKS.map(([open, close], kind) =>
      Math.max(0, (this.depths[kind] ?? 0) + piece.split(open).length - piece.split(close).length),
    );
  }
}

function joinWords(words: readonly string[]): string {
  return words.map((word, index) => (index === 0 || words[index - 1]?.endsWith('\n') ? word : ` ${word}`)).join('');
}

const ESCAPE = /\\(?:U([\da-fA-F]{8})|u([\da-fA-F]{4})|x([\da-fA-F]{2})|([\\'"abfnrtv]))/g;

export function decodeEscapes(word: string, position: Position | undefined): string {
  return word.replace(ESCAPE, (escape, long?: string, short?: string, byte?: string, letter?: string) => {
    if (letter !== undefined) return LETTER_ESCAPES.get(letter) ?? letter;
    const code = parseInt(long ?? short ?? byte ?? '', 16);
    if (code > 0x10ffff) throw new LoadError(`${escape} is not a character`, { position });
    return String.fromCodePoint(code);
  });
}
