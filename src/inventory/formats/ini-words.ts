import { UserError } from '../../errors/user-error.js';

const PIECE = /[ \t]+|#[^]*|'([^']*)'|"([^"\\]*(?:\\.[^"\\]*)*)"|\\(.)|([^ \t#'"\\]+)|(.)/gs;

/** Python's `shlex.split` with comments. Unlike a shell and the `shlex` package, it takes `#` inside a word for one. */
export function shellWords(line: string): string[] {
  const words: string[] = [];
  let isInWord = false;
  for (const [, single, double, escaped, plain, stray] of line.matchAll(PIECE)) {
    if (stray === '\\') throw new UserError('the line ends in a backslash');
    if (stray !== undefined) throw new UserError(`a quote (${stray}) is never closed`);
    const text = single ?? double?.replace(/\\(["\\])/g, '$1') ?? escaped ?? plain;
    if (text !== undefined) words.push(isInWord ? words.pop() + text : text);
    isInWord = text !== undefined;
  }
  return words;
}
