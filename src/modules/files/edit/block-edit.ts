import { compileHostPattern, compilePattern } from '../../../values/regex.js';
import { withFinalNewline } from './lines.js';

export interface BlockRequest {
  readonly state: 'present' | 'absent';
  readonly block: string;
  readonly marker: string;
  readonly marker_begin: string;
  readonly marker_end: string;
  readonly insertafter?: string | undefined;
  readonly insertbefore?: string | undefined;
  readonly prepend_newline: boolean;
  readonly append_newline: boolean;
}

/** The text with the marked block put in, replaced or taken out. */
export function placeBlock(text: string, request: BlockRequest): string {
  const markerLine = (mark: string): string => `${compilePattern('{mark}').substitute(request.marker, mark).text}\n`;
  const [begin, end] = [markerLine(request.marker_begin), markerLine(request.marker_end)];
  const lines = splitLines(text);
  const marked = [lines.lastIndexOf(begin), lines.lastIndexOf(end)];
  const exists = !marked.includes(-1);
  const start = exists ? Math.min(...marked) : insertionPoint(text, lines, request);
  const above = lines.slice(0, start);
  const below = lines.slice(exists ? Math.max(...marked) + 1 : start);

  const last = above.pop();
  if (last !== undefined) above.push(withFinalNewline(last));
  if (request.state === 'absent') return [...above, ...below].join('');
  if (request.prepend_newline && above.length > 0 && above.at(-1) !== '\n') above.push('\n');
  if (request.append_newline && below.length > 0 && below[0] !== '\n') below.unshift('\n');
  const block = request.block === '' ? '' : begin + withFinalNewline(request.block) + end;
  return above.join('') + block + below.join('');
}

/** As Python's `splitlines`, which also breaks at a form feed and its like. */
function splitLines(text: string): string[] {
  return text.split(/(?<=[\n\v\f\x1c-\x1e\x85\u2028\u2029]|\r(?!\n))/).filter(Boolean);
}

function insertionPoint(text: string, lines: readonly string[], { insertafter, insertbefore }: BlockRequest): number {
  if (insertbefore === 'BOF') return 0;
  const source = insertafter === 'EOF' ? undefined : (insertafter ?? insertbefore);
  if (source === undefined) return lines.length;
  const anchor = compileHostPattern(source);
  const after = insertafter !== undefined;
  let index = -1;
  if (/^\(\?[aisux]*m[aisux]*\)/.test(source)) {
    const found = anchor.search(text);
    if (found) index = text.slice(0, after ? found.end : found.start).split('\n').length - 1;
  } else {
    index = lines.findLastIndex((line) => anchor.search(line) !== undefined);
  }
  return index < 0 ? lines.length : index + Number(after);
}
