import { LIMITS } from '../errors/limits.js';
import { UserError } from '../errors/user-error.js';

/** Call it before making a list whose length a template chose. */
export function checkItemCount(count: number): void {
  if (count > LIMITS.rangeItems) throw new UserError(`a list or range has more than ${LIMITS.rangeItems} items`);
}

/** Call it before making text whose length a template chose. */
export function checkTextLength(length: number): void {
  if (length > LIMITS.textLength) throw new UserError(`a text has more than ${LIMITS.textLength} characters`);
}
