import { lengthOf } from '../../../values/iterate.js';
import { repr } from '../../../values/print.js';
import type { FilterTable } from '../table.js';

const WIDTH = 80;

export const prettyPrintFilters: FilterTable = {
  // Python's `pprint` does not know Ansible's lists and dicts, and leaves them unsorted on one line.
  pprint: (input) => (typeof input === 'string' && lengthOf(repr(input)) > WIDTH ? inPieces(input) : repr(input)),
};

/** A long string is cut after line breaks and spaces, and its pieces stand in brackets. */
function inPieces(text: string): string {
  const words = text.match(/\S*[^\S\n]*\n?/g)?.filter(Boolean) ?? [];
  const pieces: string[] = [];
  for (const [at, word] of words.entries()) {
    const room = WIDTH - (at === words.length - 1 ? 2 : 1);
    const last = pieces.at(-1);
    if (last === undefined || last.endsWith('\n') || lengthOf(repr(last + word)) > room) pieces.push(word);
    else pieces.splice(-1, 1, last + word);
  }
  return pieces.length < 2 ? repr(text) : `(${pieces.map(repr).join('\n ')})`;
}
