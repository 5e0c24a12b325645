import type { Diff } from '../../engine/events.js';
import { oneLine, printable } from '../../report/printable.js';
import { diffLines } from '../../report/review/change-text.js';
import type { SecretMask } from '../../report/secrets/mask.js';
import { maskedDiff } from '../../report/secrets/masked-diff.js';
import type { TaskResult } from './results.js';

/** One run of a task on a host. A side is missing if that tool never came to it. */
export interface Pair {
  readonly result: TaskResult;
  readonly ansible: TaskResult | undefined;
  readonly conn3x: TaskResult | undefined;
}

/** Results are matched by file and line. Tasks that no file has, such as the check of a role's arguments, go by name. */
export function pairUp(ansible: readonly TaskResult[], conn3x: readonly TaskResult[]): Pair[] {
  const partners = new Map<TaskResult, TaskResult>();
  const unmatched = new Set(conn3x);
  for (const field of ['place', 'name'] as const) {
    const keyOf = (result: TaskResult): string => `${result.host}\0${result[field]}`;
    const waiting = new Map<string, TaskResult[]>();
    for (const result of unmatched) waiting.set(keyOf(result), [...(waiting.get(keyOf(result)) ?? []), result]);
    for (const result of ansible) {
      const partner = partners.has(result) ? undefined : waiting.get(keyOf(result))?.shift();
      if (partner === undefined) continue;
      partners.set(result, partner);
      unmatched.delete(partner);
    }
  }
  return [
    ...ansible.map((result) => ({
      result: partners.get(result) ?? result,
      ansible: result,
      conn3x: partners.get(result),
    })),
    ...Array.from(unmatched, (result) => ({ result, ansible: undefined, conn3x: result })),
  ];
}

/** Says how the two sides differ, or gives `undefined`. They are compared in the clear, and shown masked. */
export function differenceOf({ ansible, conn3x }: Pair, mask: SecretMask | undefined): string | undefined {
  const sides = (describe: (result: TaskResult | undefined) => string): string =>
    `Ansible: ${describe(ansible)}\nConn3x:  ${describe(conn3x)}`;
  const masked = (text: string): string => mask?.text(text) ?? text;
  if (ansible?.status !== conn3x?.status) {
    return sides((result) =>
      oneLine(masked([result?.status ?? 'did not come to this task', result?.message].filter(Boolean).join(': '))),
    );
  }
  if (ansible?.items.join() !== conn3x?.items.join())
    return sides((result) => `items ${result?.items.join(', ') || 'none'}`);
  // Some of our modules show a diff where Ansible's have none, such as `service`. That is no disagreement.
  if (ansible?.diffs.length === 0) return undefined;
  if (changedLines(ansible?.diffs).join('\n') === changedLines(conn3x?.diffs).join('\n')) return undefined;
  return sides((result) => {
    const lines = changedLines(result?.diffs.map((diff) => (mask ? maskedDiff(diff, mask) : diff)));
    return printable([`${result?.status}, with ${lines.length > 0 ? 'this' : 'no'} diff`, ...lines].join('\n  '));
  });
}

/** Without headers, which name temporary files, and without the notice of a diff that was skipped. */
function changedLines(diffs: readonly Diff[] = []): string[] {
  return diffs
    .flatMap((diff) => diffLines(diff, 0))
    .filter((line) => line.trim() !== '' && !/^( diff skipped: |@@$|--- |\+\+\+ )/.test(line));
}
