/** Lines with their ends, which are those of a text file in Python: LF, CRLF or CR. */
export function splitAfterLineEnds(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

/** Text as Python reads it from a file, with every line end as LF. Patterns are matched against this. */
export function withPlainLineEnds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

export function withoutLineEnd(line: string): string {
  return line.replace(/\r?\n$|\r$/, '');
}

export function withFinalNewline(text: string): string {
  return text.endsWith('\n') ? text : `${text}\n`;
}
