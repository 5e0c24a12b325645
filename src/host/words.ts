import { split } from 'shlex';
import { UserError } from '../errors/user-error.js';

/** Splits a setting as a shell would. `what` names it in the error. */
export function splitWords(text: string, what: string): string[] {
  try {
    return split(text);
  } catch (cause) {
    throw new UserError(`a quote is not closed in ${what}`, { cause });
  }
}
