import { sizeOf, type Content } from '../../host/files/content.js';
import type { InspectedFile } from '../../host/files/inspect.js';
import type { Fields } from '../../values/value.js';
import type { Diff, TaskContext } from '../module.js';

/** A module that may show a diff reads the old content up to this size. */
export function largestDiffed({ settings: { maxDiffSize } }: Pick<TaskContext, 'settings'>): number {
  return maxDiffSize > 0 ? maxDiffSize : Number.MAX_SAFE_INTEGER;
}

/** The diff of a whole file, or the lines that Ansible prints in place of one. */
export function contentDiff(
  file: InspectedFile,
  content: Content,
  largest: number,
  afterHeader = file.givenPath,
): Diff {
  const old = file.content ?? Buffer.alloc(0);
  const fresh = Buffer.isBuffer(content) ? content : Buffer.alloc(0);
  const oldIsLarge = file.status?.type === 'file' && file.status.size > largest;
  const freshIsLarge = sizeOf(content) > largest;
  const reasons = [
    !oldIsLarge && old.includes(0) && 'destination file appears to be binary',
    !freshIsLarge && fresh.includes(0) && 'source file appears to be binary',
    oldIsLarge && `destination file size is greater than ${largest}`,
    freshIsLarge && `source file size is greater than ${largest}`,
  ].filter(Boolean);
  if (reasons.length > 0) return { prepared: reasons.map((reason) => `diff skipped: ${reason}\n`).join('') };
  return { before: old.toString(), after: fresh.toString(), beforeHeader: file.status && file.givenPath, afterHeader };
}

/** A diff as a registered result holds it. */
export function diffFields({ before, after, beforeHeader, afterHeader, prepared }: Diff): Fields {
  return { before, after, before_header: beforeHeader, after_header: afterHeader, prepared };
}

/** An edit's diff. Outside diff mode a result has it too, with both sides empty. */
export function editDiff(header: string, before: string, after: string, wantsDiff: boolean): Diff {
  return { before: wantsDiff ? before : '', after: wantsDiff ? after : '', beforeHeader: header, afterHeader: header };
}
