import { UserError } from '../../errors/user-error.js';
import { repr } from '../../values/print.js';
import type { Dict } from '../../values/value.js';

const JINJA_WORDS = ['true', 'false', 'none', 'True', 'False', 'None', 'not'];

/** Refuses a key that no template could read as a variable. */
export function requireVariableNames(variables: Dict): void {
  for (const name of variables.keys()) {
    if (typeof name === 'string' && /^[A-Za-z_]\w*$/.test(name) && !JINJA_WORDS.includes(name)) continue;
    throw new UserError(`Invalid variable name ${repr(name)}.`, {
      hint: 'a name holds ASCII letters, digits and underscores, and does not start with a digit',
    });
  }
}
