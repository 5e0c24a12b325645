import { matchingRuns } from './line-matching.js';

/** Old lines `beforeStart..beforeEnd` give way to new lines `afterStart..afterEnd`. */
interface Edit {
  readonly beforeStart: number;
  readonly beforeEnd: number;
  readonly afterStart: number;
  readonly afterEnd: number;
}

/** The body of a unified diff: `@@` lines, and the given lines with their marks. */
export function hunkLines(before: readonly string[], after: readonly string[], context: number): string[] {
  return groupNearby(editsBetween(before, after), context).flatMap((edits) => {
    const [first, last] = [edits[0], edits.at(-1)];
    if (!first || !last) return [];
    const lead = Math.min(context, first.beforeStart);
    const trail = Math.min(context, before.length - last.beforeEnd);
    const oldRange = range(first.beforeStart - lead, last.beforeEnd + trail);
    const newRange = range(first.afterStart - lead, last.afterEnd + trail);
    return [
      `@@ -${oldRange} +${newRange} @@\n`,
      ...marked(' ', before, first.beforeStart - lead, first.beforeStart),
      ...edits.flatMap((edit, index) => [
        ...marked('-', before, edit.beforeStart, edit.beforeEnd),
        ...marked('+', after, edit.afterStart, edit.afterEnd),
        ...marked(' ', before, edit.beforeEnd, edits[index + 1]?.beforeStart ?? edit.beforeEnd + trail),
      ]),
    ];
  });
}

function editsBetween(before: readonly string[], after: readonly string[]): Edit[] {
  const edits: Edit[] = [];
  let beforeStart = 0;
  let afterStart = 0;
  for (const run of [...matchingRuns(before, after), { before: before.length, after: after.length, size: 0 }]) {
    if (run.before > beforeStart || run.after > afterStart) {
      edits.push({ beforeStart, beforeEnd: run.before, afterStart, afterEnd: run.after });
    }
    beforeStart = run.before + run.size;
    afterStart = run.after + run.size;
  }
  return edits;
}

/** Edits whose context would touch share a hunk. */
function groupNearby(edits: readonly Edit[], context: number): Edit[][] {
  const groups: Edit[][] = [];
  edits.forEach((edit, index) => {
    const gap = edit.beforeStart - (edits[index - 1]?.beforeEnd ?? -Infinity);
    if (gap > 2 * context) groups.push([edit]);
    else groups.at(-1)?.push(edit);
  });
  return groups;
}

function range(start: number, end: number): string {
  if (end === start) return `${start},0`;
  return end - start === 1 ? `${end}` : `${start + 1},${end - start}`;
}

function marked(mark: string, lines: readonly string[], start: number, end: number): string[] {
  return lines.slice(start, end).map((line) => mark + line);
}
