// The string methods that go by the kind of each character.
import { SPACE } from '../../values/whitespace.js';
import type { Method } from './table.js';

const matches = (pattern: RegExp) => (text: string) => pattern.test(text);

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
  isalpha: matches(/^\p{L}+$/u),
  isalnum: matches(/^[\p{L}\p{N}]+$/u),
  isdecimal: matches(/^\p{Nd}+$/u),
  isdigit: matches(/^[\p{Nd}²³¹⁰⁴-⁹₀-₉①-⑨]+$/u),
  isnumeric: matches(/^\p{N}+$/u),
  isascii: matches(/^\p{ASCII}*$/u),
  isspace: matches(new RegExp(`^[${SPACE}]+$`)),
  isidentifier: matches(/^[\p{XID_Start}_]\p{XID_Continue}*$/u),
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
