import type { Diff } from '../../engine/events.js';
import { toText } from '../../values/print.js';
import { hunksOf, shownDiffs } from '../console/diff-text.js';
import type { ResultEvent } from '../console/result-line.js';
import { isCensored } from '../console/shown-result.js';
import { oneLine, printable } from '../printable.js';

const GAP = '@@';
const LONGEST_LABEL = 80;

/**
 * What a task or one item of its loop changed, safe to print. It has no line numbers, so that the same edit reads the
 * same on any host. Each line starts with a mark: `+`, `-` or a space as in a diff, `@` for a heading or a gap between
 * hunks, and `*` for a change in words.
 */
export function changeText(event: ResultEvent, context: number): string {
  const diffs = shownDiffs(event);
  const lines = diffs.flatMap((diff) => {
    const body = diffLines(diff, context);
    const [file, ...otherFiles] = event.managedFiles;
    const path = diff.beforeHeader ?? (otherFiles.length === 0 ? file : undefined) ?? diff.afterHeader;
    const heading = path === undefined ? event.changes[0] : path.replace(/ \(content\)$/, '');
    return body.length === 0 || heading === undefined ? body : [`${GAP} ${oneLine(heading)}`, ...body];
  });
  const undescribed = lines.length === 0 || diffs.length < event.changes.length;
  return [...(undescribed ? inWords(event).map((words) => `* ${oneLine(words)}`) : []), ...lines].join('\n');
}

export function hasDiff(text: string): boolean {
  return /^[^*]/m.test(text);
}

/** The lines of one diff, each with its mark. */
export function diffLines(diff: Diff, context: number): string[] {
  const hunks = hunksOf(diff, context)
    .slice(1)
    .flatMap((line) => (line.startsWith(GAP) ? GAP : linesOf(line).map((part) => part.replace(/^\\/, ' \\'))));
  const prepared = linesOf(diff.prepared ?? '').map((line) => (/^[-+ ]/.test(line) ? line : ` ${line}`));
  return [...hunks, ...prepared];
}

/** An item of a loop, in a few words. */
export function labelText(event: ResultEvent): string {
  const label = event.kind === 'item-result' ? toText(event.label) : '';
  return label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label;
}

function inWords(event: ResultEvent): readonly string[] {
  if (isCensored(event.result)) return ['hidden by no_log'];
  const label = labelText(event);
  const changes = event.changes.length > 0 ? event.changes : ['reports a change'];
  return changes.map((words) => (words.includes(label) ? words : `${words} (item=${label})`));
}

function linesOf(text: string): string[] {
  return text === '' ? [] : printable(text.replace(/\r?\n$/, '').replaceAll('\r\n', '\n')).split('\n');
}
