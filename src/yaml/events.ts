import { parseEvents, YAMLException, type Event } from 'js-yaml';
import { LIMITS } from '../errors/limits.js';
import type { SourceFile } from '../errors/position.js';
import { LoadError } from '../errors/user-error.js';
import { syntaxError } from './syntax-error.js';

/** The events of a file. Their offsets count in `text`, which may hold more spaces than the file. */
export interface EventStream {
  readonly events: readonly Event[];
  readonly text: string;
  offsetInFile(offset: number): number;
}

/** Each retry parses the file again. This many characters in all take about two seconds. */
const RETRY_BUDGET = 40_000_000;

/**
 * js-yaml follows YAML 1.2 where libyaml, Ansible's parser, is lenient: continued brackets and quotes need no
 * indentation there, and `#` no space before it. It has no option for that, so we add the spaces and try again.
 */
export function readEvents(file: SourceFile): EventStream {
  refuseTooManyValues(file);
  const padded = new PaddedText(file.text);
  for (let spent = 0; ; spent += padded.text.length) {
    try {
      // A key is one level below its mapping, and its text one more.
      const events = parseEvents(padded.text, { maxDepth: LIMITS.nesting + 2 });
      return { events, text: padded.text, offsetInFile: (offset) => padded.originalOffset(offset) };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const offset = error.mark?.position ?? 0;
      if (spent < RETRY_BUDGET && repair(padded, error.reason, offset)) continue;
      throw syntaxError(error.reason, { file, offset: padded.originalOffset(offset) });
    }
  }
}

/** Events take far more memory than their text, so a file of nothing but tiny values is refused before parsing. */
function refuseTooManyValues(file: SourceFile): void {
  if (file.text.length <= LIMITS.expandedValues) return;
  const startOfValue = /[,[{]|[-?:]\s/g;
  for (let count = 0; startOfValue.test(file.text); count++) {
    if (count === LIMITS.expandedValues) throw tooManyValues({ file, offset: startOfValue.lastIndex });
  }
}

export function tooManyValues(position: { file: SourceFile; offset: number }): LoadError {
  return new LoadError(`the file holds more than ${LIMITS.expandedValues} values, with its aliases expanded`, {
    position,
  });
}

function repair(padded: PaddedText, reason: string, offset: number): boolean {
  const { text } = padded;
  const lineStart = text.lastIndexOf('\n', offset - 1) + 1;
  if (reason === 'deficient indentation') {
    const tab = tabBeforeItem(text.slice(lineStart, offset));
    return tab < 0 ? padded.indent(linesInsideFlow(text, lineStart)) : padded.blank(lineStart + tab);
  }
  const isTightComment = text[offset] === '#' && /["'\]},|>+-]/.test(text[offset - 1] ?? '');
  const isOutdentedBlock = /^ *[|>]$/.test(text.slice(lineStart, offset + 1));
  return (isTightComment || isOutdentedBlock) && padded.spaceOnce(offset);
}

/** js-yaml 5.6 takes a tab before a bracket, or between the items in one, for indentation. Gives its column, or -1. */
function tabBeforeItem(lineSoFar: string): number {
  const tab = lineSoFar.lastIndexOf('\t');
  return tab > lineSoFar.search(/\S|$/) && /^(?:[ [{:]|[&!][\w-]* )*$/.test(lineSoFar.slice(tab + 1)) ? tab : -1;
}

/** The start of this line, and of each later one that is sure to lie inside the same brackets or quotes. */
function linesInsideFlow(text: string, first: number): number[] {
  const starts = [first];
  const unfinishedLine = /(?:[^\n\]}"']*|[^\n#]*,[ \t\r]*)\n(?!---|\.\.\.)/y;
  unfinishedLine.lastIndex = first;
  while (unfinishedLine.test(text)) starts.push(unfinishedLine.lastIndex);
  return starts;
}

const INDENT = 32;
const MOST_INDENTED = 1024;

/** Text with spaces put in, which can still tell where each character came from. */
class PaddedText {
  text: string;
  /** Spaces put before each offset of the original. */
  private readonly spaces = new Map<number, number>();
  private runs: { readonly start: number; readonly end: number; readonly original: number }[] = [];

  constructor(private original: string) {
    this.text = original;
  }

  indent(offsets: readonly number[]): boolean {
    const originals = offsets.map((offset) => this.originalOffset(offset));
    const width = (this.spaces.get(originals[0] ?? 0) ?? 0) + INDENT;
    if (width > MOST_INDENTED || this.text.length + width * offsets.length > 2 * LIMITS.fileBytes) return false;
    for (const original of originals) this.spaces.set(original, width);
    this.rebuild();
    return true;
  }

  spaceOnce(offset: number): boolean {
    const original = this.originalOffset(offset);
    if (this.spaces.has(original)) return false;
    this.spaces.set(original, 1);
    this.rebuild();
    return true;
  }

  /** Puts a space in the place of one character. */
  blank(offset: number): boolean {
    const original = this.originalOffset(offset);
    this.original = `${this.original.slice(0, original)} ${this.original.slice(original + 1)}`;
    this.rebuild();
    return true;
  }

  originalOffset(offset: number): number {
    let [low, high] = [-1, this.runs.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.runs[middle]?.start ?? 0) <= offset) low = middle;
      else high = middle;
    }
    const run = low < 0 ? undefined : this.runs[low];
    return run ? run.original + Math.max(0, offset - run.end) : offset;
  }

  private rebuild(): void {
    let text = '';
    let copied = 0;
    this.runs = [];
    for (const [original, width] of [...this.spaces].sort(([left], [right]) => left - right)) {
      text += this.original.slice(copied, original);
      this.runs.push({ start: text.length, end: text.length + width, original });
      text += ' '.repeat(width);
      copied = original;
    }
    this.text = text + this.original.slice(copied);
  }
}
