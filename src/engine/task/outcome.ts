import { UserError } from '../../errors/user-error.js';
import { isFailure, type Status, type TaskEnd } from '../../handlers/contract.js';
import { UnreachableError } from '../../host/errors.js';
import type { Diff, Effect } from '../../modules/module.js';
import type { ModuleOutcome } from '../../modules/run-module.js';
import { isTruthy } from '../../values/truth.js';
import { dict, type Dict, type Value } from '../../values/value.js';
import type { Report } from '../events.js';
import type { SharedInclusion } from '../inclusions.js';
import { TimedOut } from './timeout.js';

/** What came of a task on a host, or of one item of its loop. */
export interface Outcome extends TaskEnd {
  readonly showsResult: boolean;
  readonly diffs: readonly Diff[];
  readonly effects: readonly Effect[];
  readonly managedFiles: readonly string[];
  /** A line for each change that was made, or that check mode predicts. */
  readonly changes?: readonly string[];
  /** Skipped only because check mode cannot tell what it would do. */
  readonly unpredicted?: boolean;
  readonly fault?: UserError | undefined;
  readonly noLog?: boolean;
  /** Set once its module was called. */
  readonly checkMode?: boolean | undefined;
  readonly delegate?: Report['delegate'];
  /** The host that gets its facts, under `delegate_facts`. */
  readonly factsHost?: string | undefined;
  /** An include found no such file or role. Ansible never ignores that, and counts it as failed even if rescued. */
  readonly isMissingInclude?: boolean;
  /** The module gave no result, so there is none for `failed_when` or `until` to judge. */
  readonly isAborted?: boolean;
  readonly inclusion?: SharedInclusion;
  readonly items?: readonly Outcome[];
  readonly label?: Value | undefined;
}

/** It has each key that later steps fill in: Node 20 copies an object 40 times faster if the copy gains no key. */
export function resultOutcome(result: Dict, module?: ModuleOutcome): Outcome {
  return {
    status: statusOf(result),
    result,
    showsResult: module?.showsResult ?? false,
    diffs: module?.diffs ?? [],
    effects: module?.effects ?? [],
    managedFiles: module?.managedFiles ?? [],
    changes: module?.changes ?? [],
    unpredicted: module?.unpredicted ?? false,
    mayHaveChanged: module?.touchedHost ?? false,
    fault: module?.fault,
    noLog: false,
    isIgnored: false,
    checkMode: undefined,
    delegate: undefined,
    factsHost: undefined,
    notifications: undefined,
    skip: undefined,
    item: undefined,
    label: undefined,
  };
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
    return { ...resultOutcome(result), isAborted: true };
  }
  if (!(error instanceof UserError)) throw error;
  const timedout = error instanceof TimedOut ? { frame: '', period: BigInt(Math.trunc(error.seconds)) } : undefined;
  const result = dict({ failed: true, msg: `Task failed: ${error.message}`, changed: false, timedout });
  return { ...resultOutcome(result), fault: error, isAborted: true };
}

/** Work that was left undone is a failure, so that nothing that is owed counts as done by it. */
export function interruptedBefore(what: string, soFar: Dict = dict({ changed: false })): Outcome {
  const result = new Map([...soFar, ...dict({ failed: true, msg: `The run was interrupted before ${what}.` })]);
  return { ...resultOutcome(result), status: 'failed', isInterrupted: true };
}

/** The host does not go on to its next task. */
export function endsHost(outcome: Outcome): boolean {
  return isFailure(outcome) && !outcome.isIgnored;
}

/** The facts that a task reported. What `debug: var=ansible_facts` shows has the same key, and is no report. */
export function factsOf({ result, showsResult }: Outcome): Value | undefined {
  return showsResult ? undefined : result.get('ansible_facts');
}
