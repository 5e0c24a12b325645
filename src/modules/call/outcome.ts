import { UserError } from '../../errors/user-error.js';
import { toText } from '../../values/print.js';
import { isDict, type Dict, type Value } from '../../values/value.js';
import { splitLines } from '../../values/whitespace.js';
import type { Diff, Effect } from '../module.js';
import type { Secrets } from './secrets.js';

export interface ModuleOutcome {
  /** As `register` would hold it. It always has `changed` and `failed`. */
  readonly result: Dict;
  readonly diffs: Diff[];
  readonly effects: Effect[];
  readonly warnings: string[];
  readonly showsResult: boolean;
  readonly managedFiles: string[];
  /** A line for each change that was made, or that check mode predicts. */
  readonly changes: string[];
  /** Skipped because check mode cannot tell what it would do. */
  readonly unpredicted: boolean;
  /** A change was applied, or may have been, even if the task then failed. */
  readonly touchedHost: boolean;
  readonly fault?: UserError | undefined;
}

/** Ansible offers each of a result's two streams as a list of lines too. */
export function addOutputLines(result: Dict): void {
  for (const stream of ['stdout', 'stderr']) {
    const text = result.get(stream);
    if (typeof text === 'string' && !result.has(`${stream}_lines`)) result.set(`${stream}_lines`, outputLines(text));
  }
}

const LONGEST_SPLIT_AT_ONCE = 1024 * 1024;

/** The lines of a long output take nearly as much memory again, and are seldom read. They are split on first use. */
function outputLines(text: string): string[] {
  if (text.length <= LONGEST_SPLIT_AT_ONCE) return splitLines(text);
  let lines: string[] | undefined;
  const filled = (target: string[]): string[] => (lines ??= Object.assign(target, splitLines(text)));
  return new Proxy<string[]>([], {
    get: (target, key) => Reflect.get(filled(target), key),
    has: (target, key) => Reflect.has(filled(target), key),
    ownKeys: (target) => Reflect.ownKeys(filled(target)),
    getOwnPropertyDescriptor: (target, key) => Reflect.getOwnPropertyDescriptor(filled(target), key),
  });
}

/** What is known only after a change was made, as with a Python module, comes as the result's `diff`. */
export function diffsInResult(result: Dict): Diff[] {
  const side = (value: Value | undefined): string | Dict | undefined =>
    value === undefined || isDict(value) ? value : toText(value ?? '');
  const text = (value: Value | undefined): string | undefined => (typeof value === 'string' ? value : undefined);
  return listOf(result.get('diff'))
    .filter(isDict)
    .map((diff) => ({
      before: side(diff.get('before')),
      after: side(diff.get('after')),
      beforeHeader: text(diff.get('before_header')),
      afterHeader: text(diff.get('after_header')),
      prepared: text(diff.get('prepared')),
    }));
}

export function warningsInResult(result: Dict): string[] {
  return listOf(result.get('warnings')).map((warning) => toText(warning));
}

function listOf(value: Value | undefined): Value[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
}

export function withoutSecrets(outcome: ModuleOutcome, secrets: Secrets): ModuleOutcome {
  if (secrets.none) return outcome;
  const side = (shown: string | Dict | undefined): string | Dict | undefined =>
    typeof shown === 'string' ? secrets.maskText(shown) : shown && secrets.maskDict(shown);
  const { result, diffs, warnings, fault } = outcome;
  return {
    ...outcome,
    result: secrets.maskDict(result),
    diffs: diffs.map((diff) => ({
      ...diff,
      before: side(diff.before),
      after: side(diff.after),
      prepared: diff.prepared && secrets.maskText(diff.prepared),
    })),
    changes: outcome.changes.map((change) => secrets.maskText(change)),
    warnings: warnings.map((warning) => secrets.maskText(warning)),
    // An excerpt could show the secret where it is written, so the fault names no place.
    fault:
      fault && new UserError(secrets.maskText(fault.message), { hint: fault.hint && secrets.maskText(fault.hint) }),
  };
}
