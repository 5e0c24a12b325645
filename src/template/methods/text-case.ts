// The string methods that go by the kind of each character.
import { SPACE } from '../../values/whitespace.js';
import type { Method } from './table.js';

// Each pattern stands inside its method, since Unicode's classes take a millisecond to build.
export const caseMethods: Record<string, Method<string>> = {
  lower: (text) => text.toLowerCase(),
  upper: (text) => text.toUpperCase(),
  casefold: (text) => Array.from(text, (letter) => letter.toLowerCase().toUpperCase().toLowerCase()).join(''),
  capitalize,
  title,
  swapcase: (text) =>
    text.replace(/(\p{Uppercase}+)|\p{Lowercase}+/gu, (run, upper) => (upper ? run.toLowerCase() : run.toUpperCase())),
  islower: (text) => /\p{Lowercase}/u.test(text) && !/[\p{Uppercase}\p{Lt}]/u.test(text),
  isupper: (text) => /\p{Uppercase}/u.test(text) && !/[\p{Lowercase}\p{Lt}]/u.test(text),
  istitle: (text) => /\p{Cased}/u.test(text) && title(text) === text,
  isalpha: (text) => /^\p{L}+$/u.test(text),
  isalnum: (text) => /^[\p{L}\p{N}]+$/u.test(text),
  isdecimal: (text) => /^\p{Nd}+$/u.test(text),
  isdigit: (text) => /^[\p{Nd}²³¹⁰⁴-⁹₀-₉①-⑨]+$/u.test(text),
  isnumeric: (text) => /^\p{N}+$/u.test(text),
  isascii: (text) => /^\p{ASCII}*$/u.test(text),
  isspace: (text) => new RegExp(`^[${SPACE}]+$`).test(text),
  isidentifier: (text) => /^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(text),
  isprintable: (text) => !/(?! )[\p{C}\p{Z}]/u.test(text),
};

function title(text: string): string {
  return text.replace(/\p{Cased}+/gu, capitalize);
}

function capitalize(text: string): string {
  const [first = ''] = text;
  // A letter whose capital is two, such as ß, keeps only the first of them capital.
  const [head = '', ...tail] = first.toUpperCase();
  return head + tail.join('').toLowerCase() + text.toLowerCase().slice(first.toLowerCase().length);
}
