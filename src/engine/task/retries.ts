import type { RawValue } from '../../values/raw-value.js';
import { isDict, type Dict } from '../../values/value.js';
import { shortFactName } from '../../vars/host-store.js';
import { judge } from './conditions.js';
import { factsOf, interruptedBefore, isSet, statusOf, type Outcome } from './outcome.js';
import { shownResult } from './report.js';
import type { ResolvedCall, ResolvedTask } from './resolve.js';
import type { TaskRun } from './task-run.js';

/** Calls the module and judges its result, again and again under `until` or `retries`. */
export async function callUntilDone(
  taskRun: TaskRun,
  { variables, presentation }: ResolvedTask,
  { retries, delaySeconds, timeoutSeconds }: ResolvedCall,
  call: () => Promise<Outcome>,
): Promise<Outcome> {
  const { task, batch, host, info } = taskRun;
  const isJudged = task.changedWhen.length + task.failedWhen.length + retries > 0;
  let mayHaveChanged = false;
  for (let attempts = 1; ; attempts++) {
    const called = await call();
    if (called.isAborted) return { ...called, mayHaveChanged: mayHaveChanged || called.mayHaveChanged === true };
    if (retries > 0) called.result.set('attempts', BigInt(attempts));
    // The result gains keys later, and what is computed from a variable is kept while that is the same value.
    const seeing = (result: Dict): typeof variables =>
      variables.with(seenAfter(taskRun, { ...called, result: new Map(result) }));
    const { result, fault, isDone } = isJudged
      ? await taskRun.evaluate(() => judge(task, called.result, seeing, { repeats: retries > 0 }), timeoutSeconds)
      : { result: called.result, fault: undefined, isDone: true };
    // A module that failed part-way has no say on whether it changed anything.
    mayHaveChanged ||=
      isSet(result, 'changed') || (called.mayHaveChanged === true && (called.fault ?? fault) !== undefined);

    if (isDone || attempts > retries) {
      if (!isDone) result.set('attempts', BigInt(retries)).set('failed', true);
      const status = statusOf(result);
      return {
        ...called,
        result,
        status,
        mayHaveChanged,
        fault: status === 'failed' ? (fault ?? called.fault) : undefined,
      };
    }
    const shown = shownResult(
      new Map(result).set('retries', BigInt(retries + 1)),
      presentation.noLog && !batch.run.options.showsSecrets,
    );
    batch.run.emit({ kind: 'retry', task: info, host: host.name, left: retries + 1 - attempts, result: shown });
    if (!(await taskRun.mayGoOnAfter(delaySeconds)))
      return { ...interruptedBefore(`attempt ${attempts + 1}`, result), mayHaveChanged };
  }
}

/** A task's own conditions see its result, and the facts in it. */
function seenAfter({ task, batch, host }: TaskRun, outcome: Outcome): [string, RawValue][] {
  const { result, effects } = outcome;
  const reported = factsOf(outcome);
  const facts = isDict(reported)
    ? Array.from(reported, ([name, value]): [string, RawValue] => [String(name), value])
    : [];
  const seen: [string, RawValue][] = task.register ? [...facts, [task.register, result]] : facts;
  if (facts.length === 0 || effects.length > 0) return seen;
  const known = batch.run.variables.storeOf(host.name).facts;
  const short = facts.map(([name, value]): [string, RawValue] => [shortFactName(name), value]);
  return [...seen, ['ansible_facts', new Map([...known, ...short])]];
}
