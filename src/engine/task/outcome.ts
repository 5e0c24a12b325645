import { UserError } from '../../errors/user-error.js';
import { UnreachableError } from '../../host/errors.js';
import type { Diff, Effect } from '../../modules/module.js';
import { isTruthy } from '../../values/truth.js';
import { dict, type Dict, type Value } from '../../values/value.js';
import { isFailure, type Report, type Status } from '../events.js';
import type { SharedInclusion } from '../inclusions.js';

/** What came of a task on a host, or of one item of its loop. */
export interface Outcome {
  readonly status: Status;
  /** As `register` holds it. */
  readonly result: Dict;
  readonly showsResult: boolean;
  readonly diffs: readonly Diff[];
  readonly effects: readonly Effect[];
  readonly managedFiles: readonly string[];
  readonly fault?: UserError | undefined;
  /** The host was changed or may have been, whatever the status says. */
  readonly mayHaveChanged?: boolean;
  /** A failure that `ignore_errors` or `ignore_unreachable` lets pass. */
  readonly isIgnored?: boolean;
  readonly noLog?: boolean;
  /** Skipped by `when`, and not because check mode cannot run it. */
  readonly isUnwanted?: boolean;
  /** The names in `notify`. */
  readonly notifications?: readonly string[];
  readonly delegate?: Report['delegate'];
  /** The host that gets its facts, under `delegate_facts`. */
  readonly factsHost?: string | undefined;
  /** An include found no such file or role. Ansible never ignores that, and counts it as failed even if rescued. */
  readonly isMissingInclude?: boolean;
  /** The module gave no result, so there is none for `failed_when` or `until` to judge. */
  readonly isAborted?: boolean;
  /** The run was told to stop before the task's last item or attempt. */
  readonly isInterrupted?: boolean;
  readonly inclusion?: SharedInclusion;
  /** Set for a whole loop. */
  readonly items?: readonly Outcome[];
  /** Set for an item. */
  readonly item?: Value;
  readonly label?: Value;
}

export function resultOutcome(result: Dict): Outcome {
  return { status: statusOf(result), result, showsResult: false, diffs: [], effects: [], managedFiles: [] };
}

export function statusOf(result: Dict): Status {
  if (isSet(result, 'unreachable')) return 'unreachable';
  // `failed_when` has the last word, even over retries that ran out.
  if (isSet(result, result.has('failed_when_result') ? 'failed_when_result' : 'failed')) return 'failed';
  if (isSet(result, 'skipped')) return 'skipped';
  return isSet(result, 'changed') ? 'changed' : 'ok';
}

export function isSet(result: Dict, key: string): boolean {
  return isTruthy(result.get(key) ?? false);
}

export function skippedOutcome(reason: string): Outcome {
  return resultOutcome(dict({ changed: false, skipped: true, skip_reason: reason }));
}

/** The outcome for an error that fails a task. Any other error ends more than the task, and is thrown again. */
export function outcomeOfError(error: unknown): Outcome {
  if (error instanceof UnreachableError) {
    const result = dict({ unreachable: true, msg: `Task failed: ${error.message}`, changed: false });
    return { ...resultOutcome(result), mayHaveChanged: true, isAborted: true };
  }
  if (!(error instanceof UserError)) throw error;
  return {
    ...resultOutcome(dict({ failed: true, msg: `Task failed: ${error.message}`, changed: false })),
    fault: error,
    isAborted: true,
  };
}

/** The host does not go on to its next task. */
export function endsHost(outcome: Outcome): boolean {
  return isFailure(outcome) && !outcome.isIgnored;
}

/** The facts that a task reported. What `debug: var=ansible_facts` shows has the same key, and is no report. */
export function factsOf({ result, showsResult }: Outcome): Value | undefined {
  return showsResult ? undefined : result.get('ansible_facts');
}
