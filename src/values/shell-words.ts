import { UserError } from '../errors/user-error.js';

const WORD = /(?:\\.|'[^']*'|"(?:\\.|[^"\\])*"|[^ \t\r\n\\'"])+|([\\'"])/gs;
const QUOTED = /\\(.)|'([^']*)'|"((?:\\.|[^"\\])*)"/gs;

/** The first word, and the text after it as it is written. */
export function splitFirstWord(text: string): [word: string, rest: string] {
  const [first] = text.matchAll(WORD);
  return first ? [splitWords(first[0]).join(''), text.slice(first.index + first[0].length)] : ['', ''];
}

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
