import { checkTimeAtTimes } from '../effects/evaluation.js';
import { LIMITS } from '../errors/limits.js';
import { UserError } from '../errors/user-error.js';
import { checkTextLength } from './size.js';

/** One pass through a value. A list that holds another twice takes little memory, but doubles the way. */
export class Walk {
  private parts = 0;
  private characters = 0;

  constructor(private readonly boundsSize = true) {}

  enter(container: readonly unknown[] | ReadonlyMap<unknown, unknown>, depth: number): void {
    checkNesting(depth);
    checkTimeAtTimes();
    this.parts += 'size' in container ? 2 * container.size : container.length;
    if (this.boundsSize && this.parts > LIMITS.valueParts)
      throw new UserError(`a value has more than ${LIMITS.valueParts} parts`);
  }

  /** For a walk that prints: counts a piece of its text. */
  written(text: string): string {
    if (this.boundsSize) checkTextLength((this.characters += text.length));
    return text;
  }
}

/** Stops a walk through a value that is too deep, or that holds itself. */
export function checkNesting(depth: number): void {
  if (depth > LIMITS.nesting)
    throw new UserError(`a value is nested more than ${LIMITS.nesting} levels deep, or holds itself`);
}
