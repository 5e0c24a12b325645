import { UserError } from '../../errors/user-error.js';

const WORD = /(?:\\.|'[^']*'|"(?:\\.|[^"\\])*"|[^ \t\r\n\\'"])+|([\\'"])/gs;
const QUOTED = /\\(.)|'([^']*)'|"((?:\\.|[^"\\])*)"/gs;

/** Python's `shlex.split`. The package of that name also reads `$'…'`, which would change a user's arguments. */
export function splitWords(text: string): string[] {
  return Array.from(text.matchAll(WORD), ([word, stray]) => {
    if (stray !== undefined) throw new UserError(stray === '\\' ? 'No escaped character' : 'No closing quotation');
    return word.replace(
      QUOTED,
      (_whole, escaped?: string, single?: string, double?: string) =>
        escaped ?? single ?? double?.replace(/\\(["\\])/g, '$1') ?? '',
    );
  });
}
