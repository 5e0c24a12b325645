/** Control characters but tab and newline, Unicode's line separators, and the overrides of writing direction. */
const UNSAFE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** Text that cannot drive a terminal. The escapes are JSON's, so JSON keeps its meaning. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) =>
    character === '\r' ? '\\r' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Text for a place that has room for one line, such as a name in a banner. */
export function oneLine(text: string): string {
  return printable(text).replaceAll('\n', '\\n');
}

/** Text that starts inside one of our lines. Its later lines are indented, so none can pass for a line of ours. */
export function indented(text: string): string {
  return printable(text).replace(/\n(?=.)/g, '\n  ');
}
