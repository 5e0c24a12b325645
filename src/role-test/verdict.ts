import type { Diff } from '../engine/events.js';
import { describePosition, type Position } from '../errors/position.js';
import { diffText } from '../report/console/diff-text.js';
import { oneLine } from '../report/printable.js';
import type { Style } from '../report/style.js';

/** One thing that fails a test. */
export interface Problem {
  readonly subject: string;
  readonly position?: Position | undefined;
  readonly details: readonly string[];
  readonly diffs?: readonly Diff[];
}

/** Why a step failed. */
export interface Failure {
  readonly title: string;
  readonly problems: readonly Problem[];
}

const DIFF_CONTEXT = 3;

export function failureOf(title: string, problems: readonly Problem[]): Failure | undefined {
  return problems.length > 0 ? { title, problems } : undefined;
}

export function failureText({ title, problems }: Failure, style: Style): string {
  return (
    style.banner(title) + problems.map((problem) => problemText(problem, style).replace(/^(?=.)/gm, '  ')).join('')
  );
}

export function problemText({ subject, position, details, diffs = [] }: Problem, style: Style): string {
  const place = position ? ` (${oneLine(describePosition(position))})` : '';
  const body =
    diffText(diffs, DIFF_CONTEXT, style).replace(/\n+$/, '\n') + details.map((line) => `${oneLine(line)}\n`).join('');
  return `${style.paint(oneLine(subject), 'failed')}${place}\n${body.replace(/^(?=.)/gm, '  ')}`;
}
