import { createRequire } from 'node:module';

/** The columns that a line takes on a terminal. */
export function textWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  const library: typeof import('string-width') = createRequire(import.meta.url)('string-width');
  return library.default(text);
}

/** As much of a line as fits, ending in an ellipsis if it was cut. */
export function truncate(text: string, columns: number): string {
  if (textWidth(text) <= columns) return text;
  let kept = '';
  for (const character of text) {
    if (textWidth(kept + character) >= columns) break;
    kept += character;
  }
  return columns > 0 ? `${kept}…` : '';
}
