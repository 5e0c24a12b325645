import type { Diff } from '../engine/events.js';
import { describePosition, type Position } from '../errors/position.js';
import type { ErrorDetails } from '../errors/user-error.js';
import { diffText } from '../report/console/diff-text.js';
import { indented, oneLine } from '../report/printable.js';
import type { Style } from '../report/style.js';

/** One thing that fails a test. */
export interface Problem {
  readonly subject: string;
  readonly position?: Position | undefined;
  /** Each may have several lines. */
  readonly details: readonly string[];
  readonly diffs?: readonly Diff[];
}

/** Why a step failed. */
export interface Failure {
  readonly title: string;
  readonly problems: readonly Problem[];
}

const DIFF_CONTEXT = 3;

/** A fault in a file, as a problem. */
export function problemOf({ message, position, hint }: ErrorDetails & { readonly message: string }): Problem {
  return { subject: message, position, details: hint ? [`hint: ${hint}`] : [] };
}

export function failureOf(title: string, problems: readonly Problem[]): Failure | undefined {
  return problems.length > 0 ? { title, problems } : undefined;
}

/** One problem for each subject and place, with the details of all that had them. */
export function mergeAlike(problems: readonly Problem[]): Problem[] {
  const merged = new Map<string, Problem>();
  for (const problem of problems) {
    const key = `${problem.subject} ${problem.position && describePosition(problem.position)}`;
    merged.set(key, { ...problem, details: [...new Set([...(merged.get(key)?.details ?? []), ...problem.details])] });
  }
  return [...merged.values()];
}

export function failureText({ title, problems }: Failure, style: Style): string {
  return (
    style.banner(title) + problems.map((problem) => problemText(problem, style).replace(/^(?=.)/gm, '  ')).join('')
  );
}

export function problemText({ subject, position, details, diffs = [] }: Problem, style: Style): string {
  const place = position ? ` (${oneLine(describePosition(position))})` : '';
  const body =
    diffText(diffs, DIFF_CONTEXT, style).replace(/\n+$/, '\n') +
    details.map((detail) => `${indented(detail.trimEnd())}\n`).join('');
  return `${style.paint(oneLine(subject), 'failed')}${place}\n${body.replace(/^(?=.)/gm, '  ')}`;
}
