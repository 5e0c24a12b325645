import { LETTER_ESCAPES } from '../../values/letter-escapes.js';
import { codeEscape } from '../../values/print.js';
import { TemplateSyntaxError } from './syntax.js';

const ESCAPES = new Map([...LETTER_ESCAPES, ...Object.entries({ '\n': '', '\\': '\\', "'": "'", '"': '"' })]);

const ESCAPE = /\\(?:([0-7]{1,3})|(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})|(.))/gsu;

/** Python's escapes in the text between a string's quotes. One that Python does not know keeps its backslash. */
export function unescape(body: string, offset: number): string {
  return body.replace(ESCAPE, (whole, octal: string | undefined, hex: string | undefined, other: string) => {
    if (octal !== undefined) return String.fromCodePoint(parseInt(octal, 8));
    if (hex !== undefined) {
      const code = parseInt(hex.slice(1), 16);
      if (code > 0x10ffff) throw new TemplateSyntaxError(`${whole} is no character`, offset);
      return String.fromCodePoint(code);
    }
    if ('xuU'.includes(other)) throw new TemplateSyntaxError(`truncated ${whole} escape`, offset);
    if (other === 'N') throw new TemplateSyntaxError('\\N{name} escapes are not supported', offset, 'use \\uXXXX');
    // Jinja spells out what is not ASCII before it reads escapes, so this backslash escapes that one.
    return ESCAPES.get(other) ?? (other > '\x7f' ? codeEscape(other) : whole);
  });
}

/** The offset after the closing quote of the string that opens at `start`. */
export function stringEnd(source: string, start: number): number {
  for (let at = start + 1; at < source.length; at++) {
    if (source[at] === source[start]) return at + 1;
    if (source[at] === '\\') at++;
  }
  throw new TemplateSyntaxError('this string is never closed', start);
}
