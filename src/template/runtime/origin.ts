import type { Position } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import { Undefined } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import { withPlainNewlines } from '../syntax/parse.js';

/** A template's text, and where it stands in the user's files. */
export interface Origin {
  readonly source: string;
  readonly position?: Position | undefined;
}

/** The place in the user's file of the token at `offset`. Most are never shown, so it is found when it is read. */
export function placeIn({ source, position }: Origin, offset: number): Position | undefined {
  if (!position) return undefined;
  const text = (): string => withPlainNewlines(source);
  const word = (): string => /^(?:\w+|.)/.exec(text().slice(offset, offset + 80))?.[0] ?? '';
  return {
    file: position.file,
    get offset(): number {
      return position.file.text === text() ? offset : findAgain(word(), text(), offset, position);
    },
    get length(): number {
      return word().length;
    },
  };
}

// YAML's quotes, escapes and folding shift offsets, but the nth occurrence of a word is still the nth.
function findAgain(word: string, source: string, offset: number, { file, offset: start, length }: Position): number {
  if (word === '') return start;
  const written = file.text.slice(start, start + Math.max(length ?? 0, 4 * source.length));
  let found = -1;
  for (let at = source.indexOf(word); at >= 0 && at <= offset; at = source.indexOf(word, at + 1)) {
    found = written.indexOf(word, found + 1);
    if (found < 0) break;
  }
  return start + Math.max(0, found);
}

/** Gives an error this place, unless it knows a closer one. */
export function placed<Thrown>(error: Thrown, origin: Origin, offset: number): Thrown {
  if (error instanceof UserError) error.position ??= placeIn(origin, offset);
  return error;
}

/** Gives an Undefined this place, unless it was met before. */
export function noted(value: Value, origin: Origin, offset: number): Value {
  if (value instanceof Undefined) {
    value.position ??= placeIn(origin, offset);
    placed(value.fault, origin, offset);
  }
  return value;
}
