import { attempt } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import type { Task } from '../../playbook/tree.js';
import type { Expression, Templater } from '../../template/contract.js';
import type { Dict } from '../../values/value.js';
import { isSet, skippedOutcome, type Outcome } from './outcome.js';
import type { TaskView } from './view.js';

const LITERALS = new Map([
  ['False', false],
  ['True', true],
]);

/** The outcome of a task whose `when` does not hold. */
export function skipOf({ task, templater }: TaskView): Outcome | undefined {
  const unmet = firstUnmet(task.scope.when, templater);
  if (unmet === undefined) return undefined;
  const outcome = skippedOutcome('Conditional result was False');
  outcome.result.set('false_condition', LITERALS.get(unmet.source) ?? unmet.source);
  return { ...outcome, isUnwanted: true };
}

export function unfired(): Outcome {
  return skippedOutcome('No task that it subscribes to has changed');
}

export function allHold(conditions: readonly Expression[], templater: Templater): boolean {
  return firstUnmet(conditions, templater) === undefined;
}

/** Lets `changed_when` and `failed_when` overrule the module. `templater` sees the result as it then stands. */
export function judge(
  { changedWhen, failedWhen }: Task,
  result: Dict,
  templater: () => Templater,
): UserError | undefined {
  if (isSet(result, 'skipped')) return undefined;
  const verdicts = [
    ['changed', changedWhen],
    ['failed', failedWhen],
  ] as const;
  for (const [key, conditions] of verdicts.filter(([, given]) => given.length > 0)) {
    const verdict = attempt(() => allHold(conditions, templater()));
    if (verdict instanceof UserError) {
      result.set('failed', true).set(`${key}_when_result`, verdict.message);
      return verdict;
    }
    if (key === 'failed' && !verdict && isSet(result, 'failed')) {
      result.set('failed_when_suppressed_exception', '(traceback unavailable)');
    }
    result.set(key, verdict);
    if (key === 'failed') result.set('failed_when_result', verdict);
  }
  return undefined;
}

/** A literal `changed_when: false`. */
export function neverChanges({ changedWhen }: Task): boolean {
  return changedWhen.some(({ source }) => /^\s*false\s*$/i.test(source));
}

function firstUnmet(conditions: readonly Expression[], templater: Templater): Expression | undefined {
  return conditions.find((condition) => {
    const verdict = attempt(() => templater.holds(condition));
    if (!(verdict instanceof UserError)) return !verdict;
    const { message, position = condition.position, hint } = verdict;
    throw new UserError(`Error while evaluating conditional: ${message}`, { position, hint, cause: verdict });
  });
}
