import { withinTime } from '../../effects/deadline.js';
import { LIMITS } from '../../errors/limits.js';
import { UserError } from '../../errors/user-error.js';
import { Matcher, type PythonMatch, type Question } from './matcher.js';
import { parsePattern } from './parse.js';

export interface SlowMatch extends Question {
  readonly source: string;
  readonly letters: string;
}

/** For a worker thread. */
export function slowMatch(question: SlowMatch): PythonMatch[] {
  const matcher = new Matcher(parsePattern(question.source, question.letters));
  const matches = withinTime(LIMITS.computeSeconds * 1000, () => matcher.answer(question));
  if (matches) return matches;
  throw new UserError(`a regular expression takes more than ${LIMITS.computeSeconds} seconds on this text`, {
    hint: 'a repeat inside a repeat, as in (\\w+\\s?)+, tries every way to split a text that does not match',
  });
}
