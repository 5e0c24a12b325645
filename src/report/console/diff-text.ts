import type { Diff } from '../../engine/events.js';
import { toJson } from '../../values/json.js';
import type { Dict } from '../../values/value.js';
import { oneLine, printable } from '../printable.js';
import type { Style, Tone } from '../style.js';
import { hunkLines } from './hunks.js';
import type { ResultEvent } from './result-line.js';

const TONES: Readonly<Record<string, Tone>> = { '-': 'failed', '+': 'ok', '@': 'skipped' };

/** How our own lines start. Lines that a module prepared carry no mark that would set them apart. */
const OUR_LINE =
  /^(?=(?:ok|changed|skipping|failed|fatal|included): |[A-Z][A-Z -]+(?: \[| \*|:)|\[[A-Z ]+\]|\.\.\.ignoring|\S+ +: ok=)/gm;

/** Only a change has a diff, and a loop's diffs come with its items. */
export function shownDiffs(event: ResultEvent): readonly Diff[] {
  const changed = event.status === 'changed' || (event.status === 'failed' && event.result.get('changed') === true);
  return changed && !(event.kind === 'host-result' && event.looped) ? event.diffs : [];
}

/** What `--diff` prints for one result. */
export function diffText(diffs: readonly Diff[], context: number, style: Style): string {
  const text = diffs
    .map((diff) => comparison(diff, context, style) + shown(diff.prepared ?? '').replace(OUR_LINE, '  '))
    .join('');
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}

/** The hunks of a diff's two sides. Each line has its mark and its newline. */
export function hunksOf({ before, after }: Diff, context: number): string[] {
  return before === undefined || after === undefined ? [] : hunkLines(linesOf(before), linesOf(after), context);
}

function comparison(diff: Diff, context: number, style: Style): string {
  const { beforeHeader, afterHeader } = diff;
  const hunks = hunksOf(diff, context);
  if (hunks.length === 0) return '';
  const lines = [header('--- before', beforeHeader), header('+++ after', afterHeader), ...hunks];
  return `${lines.map((line) => style.line(shown(line).slice(0, -1), TONES[line.charAt(0)])).join('')}\n`;
}

/** As in Ansible, a line that ends in CRLF is compared with its CR and shown without it. */
function shown(lines: string): string {
  return printable(lines.replaceAll('\r\n', '\n'));
}

function header(side: string, name: string | undefined): string {
  return name === undefined ? `${side}\n` : `${side}: ${oneLine(name)}\n`;
}

function linesOf(content: string | Dict): string[] {
  const text = typeof content === 'string' ? content : `${toJson(content, { indent: 4, sortKeys: true })}\n`;
  const lines = text === '' ? [] : text.split(/(?<=\n)/);
  return lines.map((line) => (line.endsWith('\n') ? line : `${line}\n\\ No newline at end of file\n`));
}
