import { SPACE } from '../whitespace.js';
import { CONTROL_ESCAPES, type PatternScanner } from './scanner.js';

const UNICODE_CATEGORIES: Record<string, string> = { d: '\\p{Nd}', w: '\\p{L}\\p{N}_', s: SPACE };
const ASCII_CATEGORIES: Record<string, string> = { d: '0-9', w: 'a-zA-Z0-9_', s: '\\t-\\r ' };
const HEX_DIGITS: Record<string, RegExp> = { x: /[\da-f]{2}/iy, u: /[\da-f]{4}/iy, U: /[\da-f]{8}/iy };

interface Category {
  readonly members: string;
  readonly negated: boolean;
}

export function literalSource(code: number): string {
  const character = String.fromCodePoint(code);
  return /\w/.test(character) ? character : `\\u{${code.toString(16)}}`;
}

export function categorySource({ members, negated }: Category): string {
  return `[${negated ? '^' : ''}${members}]`;
}

export function boundarySource(ascii: boolean, negated: boolean): string {
  const word = categorySource(category('w', ascii));
  const [afterWord, afterOther] = negated ? ['=', '!'] : ['!', '='];
  return `(?:(?<=${word})(?${afterWord}${word})|(?<!${word})(?${afterOther}${word}))`;
}

/** Reads what follows a backslash, where it stands for a character or a category of them. */
export function readEscape(scanner: PatternScanner, ascii: boolean): number | Category {
  const start = scanner.offset - 1;
  const octal = scanner.take(/[0-7]{1,3}/y);
  if (octal) return scanner.octal(octal[0]);
  const letter = scanner.next();
  if (letter === '') scanner.fail('bad escape (end of pattern)', start);
  if (/[dws]/i.test(letter)) return category(letter, ascii);
  if (letter === 'N') scanner.fail('\\N{name} is not supported; write the character or its \\u escape', start);
  const digits = HEX_DIGITS[letter];
  if (digits) {
    const code = parseInt(scanner.take(digits)?.[0] ?? scanner.fail(`incomplete escape \\${letter}`, start), 16);
    return code > 0x10ffff ? scanner.fail(`bad escape \\${letter}`, start) : code;
  }
  const control = CONTROL_ESCAPES.get(letter);
  if (control !== undefined) return control;
  return /[a-z\d]/i.test(letter) ? scanner.fail(`bad escape \\${letter}`, start) : (letter.codePointAt(0) ?? 0);
}

/** Reads a set, from after its `[`. */
export function readSet(scanner: PatternScanner, ascii: boolean): string {
  const start = scanner.offset - 1;
  const negated = scanner.accept('^');
  const complements: string[] = [];
  let members = '';
  const readMember = (): number | Category => {
    if (scanner.done) scanner.fail('unterminated character set', start);
    return scanner.accept('\\') ? readEscape(scanner, ascii) : (scanner.next().codePointAt(0) ?? 0);
  };
  do {
    const memberStart = scanner.offset;
    const low = readMember();
    if (scanner.take(/-(?!\])/y)) {
      const high = readMember();
      if (typeof low !== 'number' || typeof high !== 'number' || high < low) {
        scanner.fail(`bad character range ${scanner.source.slice(memberStart, scanner.offset)}`, memberStart);
      }
      members += `${literalSource(low)}-${literalSource(high)}`;
    } else if (typeof low === 'number') members += literalSource(low);
    else if (low.negated) complements.push(categorySource(low));
    else members += low.members;
  } while (!scanner.accept(']'));
  if (complements.length === 0) return categorySource({ members, negated });
  // Sets do not nest under the `u` flag. A lookahead, unlike a choice, leaves nothing to backtrack into.
  return `(?:(?${negated ? '!' : '='}[${members}]|${complements.join('|')})[^])`;
}

function category(letter: string, ascii: boolean): Category {
  const lower = letter.toLowerCase();
  return { members: (ascii ? ASCII_CATEGORIES : UNICODE_CATEGORIES)[lower] ?? '', negated: letter !== lower };
}
