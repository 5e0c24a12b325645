/** Python's whitespace, for a character class. JavaScript's `\s` has U+FEFF, and lacks U+001C to U+001F and U+0085. */
export const SPACE = '\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000';

const ONE_SPACE = new RegExp(`[${SPACE}]`);

/** The offset of the first character from `start` on that is not whitespace. */
export function skipSpace(text: string, start: number): number {
  let at = start;
  while (ONE_SPACE.test(text.charAt(at))) at++;
  return at;
}

/** Python's `text.rstrip()`. */
export function stripEnd(text: string): string {
  let end = text.length;
  while (ONE_SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** Python's `text.splitlines()`. */
export function splitLines(text: string): string[] {
  const lines = text.split(/\r\n|[\n-\r\x1c-\x1e\x85\u2028\u2029]/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}
