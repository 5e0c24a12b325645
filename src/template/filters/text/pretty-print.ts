import { attemptOr } from '../../../errors/attempt.js';
import { compare } from '../../../values/equality.js';
import { lengthOf } from '../../../values/iterate.js';
import { repr } from '../../../values/print.js';
import { mapTuple, Tuple, type Scalar, type Value } from '../../../values/value.js';
import { Walk } from '../../../values/walk.js';
import type { FilterTable } from '../table.js';

const WIDTH = 80;

export const prettyPrintFilters: FilterTable = {
  // Python's `pprint` does not know the lists and dicts of ansible-core 2.19, and leaves them unsorted on one line.
  pprint: (input) => (typeof input === 'string' ? prettyPrinted(input) : repr(input)),
};

/** Python's `pprint.pformat`. */
export function prettyPrinted(value: Value): string {
  return laidOut(withSortedKeys(value), 0, 0);
}

/** The value starts at `column`, and so many characters follow it on its last line. */
function laidOut(value: Value, column: number, following: number): string {
  const line = repr(value);
  if (lengthOf(line) <= WIDTH - column - following) return line;
  if (typeof value === 'string') return inPieces(value, column, following);
  if (!Array.isArray(value) && !(value instanceof Map)) return line;
  const [open, close] =
    value instanceof Map ? '{}' : value instanceof Tuple ? ['(', value.length === 1 ? ',)' : ')'] : '[]';
  const labels = value instanceof Map ? Array.from(value.keys(), (key) => `${repr(key)}: `) : [];
  const parts = [...value.values()].map((part, at, all) => {
    const label = labels[at] ?? '';
    return (
      label + laidOut(part, column + 1 + lengthOf(label), at === all.length - 1 ? following + (close ?? '').length : 1)
    );
  });
  return `${open}${parts.join(`,\n${' '.repeat(column + 1)}`)}${close}`;
}

/** A long string is cut after line breaks and spaces. One that stands alone has its pieces in brackets. */
function inPieces(text: string, column: number, following: number): string {
  const brackets = column === 0 ? 1 : 0;
  const words = text.match(/\S*[^\S\n]*\n?/g)?.filter(Boolean) ?? [];
  const pieces: string[] = [];
  for (const [at, word] of words.entries()) {
    const room = WIDTH - column - brackets - (at === words.length - 1 ? following + brackets : 0);
    const last = pieces.at(-1);
    if (last === undefined || last.endsWith('\n') || lengthOf(repr(last + word)) > room) pieces.push(word);
    else pieces.splice(-1, 1, last + word);
  }
  const lines = pieces.map(repr).join(`\n${' '.repeat(column + brackets)}`);
  return pieces.length < 2 ? repr(text) : brackets ? `(${lines})` : lines;
}

function withSortedKeys(value: Value, depth = 0, walk = new Walk()): Value {
  if (!Array.isArray(value) && !(value instanceof Map)) return value;
  walk.enter(value, depth);
  const sorted = (part: Value): Value => withSortedKeys(part, depth + 1, walk);
  if (Array.isArray(value)) return value instanceof Tuple ? mapTuple(value, sorted) : value.map(sorted);
  return new Map([...value].sort(([a], [b]) => keyOrder(a, b)).map(([key, part]) => [key, sorted(part)]));
}

/** Text comes before keys that cannot be compared with it. */
function keyOrder(one: Scalar, other: Scalar): number {
  return attemptOr(typeof one === 'string' ? -1 : 1, () => compare(one, other));
}
