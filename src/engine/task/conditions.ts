import { attempt } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import type { Task } from '../../playbook/tree.js';
import type { Expression, Templater } from '../../template/contract.js';
import type { Dict } from '../../values/value.js';
import { isSet, skippedOutcome, type Outcome } from './outcome.js';
import type { TaskVariables } from './task-variables.js';

const LITERALS = new Map([
  ['False', false],
  ['True', true],
]);

/** The outcome of a task whose `when` does not hold. */
export function skipOf(variables: TaskVariables): Outcome | undefined {
  const unmet = firstUnmet(variables.task.scope.when, variables.templater);
  if (unmet === undefined) return undefined;
  const outcome = skippedOutcome('Conditional result was False');
  outcome.result.set('false_condition', LITERALS.get(unmet.source) ?? unmet.source);
  return {
    ...outcome,
    skip: { condition: unmet.source, reads: () => variables.readsOf((templater) => templater.holds(unmet)) },
  };
}

export function allHold(conditions: readonly Expression[], templater: Templater): boolean {
  return firstUnmet(conditions, templater) === undefined;
}

export interface Verdict {
  readonly result: Dict;
  /** A fault in `changed_when` or `failed_when`. */
  readonly fault: UserError | undefined;
  /** No more attempts are wanted. */
  readonly isDone: boolean;
}

/** Lets `changed_when` and `failed_when` overrule the module, and asks `until`. Each sees the result as it then stands. */
export function judge(
  task: Task,
  given: Dict,
  seeing: (result: Dict) => TaskVariables,
  { repeats }: { repeats: boolean },
): Verdict {
  let result = given;
  const holds = (conditions: readonly Expression[]): boolean => allHold(conditions, seeing(result).templater);
  const overrule = (key: 'changed' | 'failed', conditions: readonly Expression[]): UserError | undefined => {
    if (conditions.length === 0 || isSet(given, 'skipped')) return undefined;
    const verdict = attempt(() => holds(conditions));
    result = new Map(result);
    if (verdict instanceof UserError) {
      result.set('failed', true).set(`${key}_when_result`, verdict.message);
      return verdict;
    }
    if (key === 'failed' && !verdict && isSet(result, 'failed')) {
      result.set('failed_when_suppressed_exception', '(traceback unavailable)');
    }
    result.set(key, verdict);
    if (key === 'failed') result.set('failed_when_result', verdict);
    return undefined;
  };
  const fault = overrule('changed', task.changedWhen) ?? overrule('failed', task.failedWhen);
  return { result, fault, isDone: !repeats || (task.until.length > 0 ? holds(task.until) : !isSet(result, 'failed')) };
}

function firstUnmet(conditions: readonly Expression[], templater: Templater): Expression | undefined {
  return conditions.find((condition) => {
    const verdict = attempt(() => templater.holds(condition));
    if (!(verdict instanceof UserError)) return !verdict;
    const { message, position = condition.position, hint } = verdict;
    throw new UserError(`Error while evaluating conditional: ${message}`, { position, hint, cause: verdict });
  });
}
