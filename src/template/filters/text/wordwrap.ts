import { UserError } from '../../../errors/user-error.js';
import { requireText, type Arguments } from '../../../values/arguments.js';
import { lengthOf } from '../../../values/iterate.js';
import type { Value } from '../../../values/value.js';
import { splitLines } from '../../../values/whitespace.js';
import type { FilterTable } from '../table.js';

interface Rules {
  readonly width: number;
  readonly breaksLongWords: boolean;
  readonly breaksAtHyphens: boolean;
}

const LETTER = String.raw`[\p{L}_]`;
const BEFORE_DASH = String.raw`[\p{L}\p{N}_!"'&.,?]`;
const AFTER_DASH = String.raw`[\p{L}\p{N}_]`;
/** After a hyphen between words of two letters or more, and on both sides of a dash written as `--`. */
const HYPHEN_BREAKS = [
  `(?<=${LETTER}-?${LETTER}-)(?=${LETTER}-?${LETTER})`,
  `(?<=${BEFORE_DASH})(?=--+${AFTER_DASH})`,
  `(?<=${BEFORE_DASH}--+)(?=${AFTER_DASH})`,
].join('|');

export const wordwrapFilters: FilterTable = { wordwrap };

/** Lines break where Python's `textwrap` breaks them. */
function wordwrap(input: Value, args: Arguments): Value {
  const [width, breaksLongWords] = [args.integer('width', 79), args.flag('break_long_words', true)];
  const newline = args.optionalText('wrapstring') ?? '\n';
  const rules = { width, breaksLongWords, breaksAtHyphens: args.flag('break_on_hyphens', true) };
  if (width < 1) throw new UserError("'width' must be at least 1");
  return splitLines(requireText(input))
    .map((paragraph) => wrap(paragraph, rules).join(newline))
    .join(newline);
}

function wrap(paragraph: string, rules: Rules): string[] {
  const words = paragraph.match(/[ \t]+|[^ \t]+/g) ?? [];
  const breaks = new RegExp(HYPHEN_BREAKS, 'u');
  const waiting = (rules.breaksAtHyphens ? words.flatMap((word) => word.split(breaks)) : words).reverse();
  const lines: string[] = [];
  while (waiting.length > 0) {
    if (lines.length > 0 && isBlank(waiting.at(-1))) waiting.pop();
    const pieces = takeLine(waiting, rules);
    if (isBlank(pieces.at(-1))) pieces.pop();
    if (pieces.length > 0) lines.push(pieces.join(''));
  }
  return lines;
}

/** Takes pieces off the end of `waiting`. */
function takeLine(waiting: string[], rules: Rules): string[] {
  const pieces: string[] = [];
  let room = rules.width;
  for (let piece = waiting.pop(); piece !== undefined; piece = waiting.pop()) {
    const length = lengthOf(piece);
    if (length > room) {
      const isCut = length > rules.width && rules.breaksLongWords && room > 0;
      const taken = isCut ? startThatFits(piece, room, rules) : pieces.length === 0 ? piece : '';
      if (taken !== piece) waiting.push(piece.slice(taken.length));
      return taken ? [...pieces, taken] : pieces;
    }
    pieces.push(piece);
    room -= length;
  }
  return pieces;
}

function startThatFits(word: string, room: number, { breaksAtHyphens }: Rules): string {
  const start = [...word].slice(0, room).join('');
  return (breaksAtHyphens ? /^.*[^-].*-/s.exec(start)?.[0] : undefined) ?? start;
}

function isBlank(piece: string | undefined): boolean {
  return piece?.trim() === '';
}
