export const LOWERCASE = 'abcdefghijklmnopqrstuvwxyz';
export const UPPERCASE = LOWERCASE.toUpperCase();
export const DIGITS = '0123456789';
export const PUNCTUATION = '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~';
const WHITESPACE = ' \t\n\r\v\f';

/** The constants of Python's `string`. Their order decides what a seed gives. */
export const CHARACTER_CLASSES: ReadonlyMap<string, string> = new Map([
  ['ascii_letters', LOWERCASE + UPPERCASE],
  ['ascii_lowercase', LOWERCASE],
  ['ascii_uppercase', UPPERCASE],
  ['digits', DIGITS],
  ['hexdigits', `${DIGITS}abcdefABCDEF`],
  ['octdigits', '01234567'],
  ['punctuation', PUNCTUATION],
  ['whitespace', WHITESPACE],
  ['printable', DIGITS + LOWERCASE + UPPERCASE + PUNCTUATION + WHITESPACE],
]);
