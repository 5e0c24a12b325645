import { UserError } from '../errors/user-error.js';
import { splitWords } from '../values/shell-words.js';

/** Splits a setting as a shell would. `what` names it in the error. */
export function splitSetting(text: string, what: string): string[] {
  try {
    return splitWords(text);
  } catch (cause) {
    throw new UserError(`a quote is not closed in ${what}`, { cause });
  }
}
