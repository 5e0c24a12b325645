import { withoutEffects } from '../../effects/evaluation.js';
import { attemptOr } from '../../errors/attempt.js';
import type { Loop } from '../../playbook/tree.js';
import type { RawValue } from '../../values/raw-value.js';
import { isDict } from '../../values/value.js';
import { allHold } from './conditions.js';
import { presentationFor, presented, runItem } from './item.js';
import { Lookahead } from './lookahead.js';
import { expandLoop, labelOf, loopControl, sumUp, type LoopItem } from './loop.js';
import { factsOf, interruptedBefore, outcomeOfError, type Outcome } from './outcome.js';
import { HIDDEN_LABEL, reportItem } from './report.js';
import { presentationOf } from './resolve.js';
import type { TaskRun } from './task-run.js';
import type { TaskVariables } from './task-variables.js';

/** Runs a task on a host, through all of its loop. */
export async function runTask(taskRun: TaskRun, ahead: Lookahead | undefined): Promise<Outcome> {
  const { batch, host, task, info, handlers } = taskRun;
  batch.run.emit({ kind: 'host-start', task: info, host: host.name });
  const failed = (error: unknown): Outcome => {
    const outcome = { ...outcomeOfError(error), mayHaveChanged: taskRun.changesBegun > 0 };
    const presentation = attemptOr(undefined, () =>
      withoutEffects(() => presentationOf(batch.variablesOf(host, task))),
    );
    return presentation ? presented(outcome, presentation) : { ...outcome, noLog: task.scope.keywords.has('no_log') };
  };
  const outcome = sparingHandlers(taskRun, await runItems(taskRun, ahead).catch(failed));
  return handlers.afterTask(outcome).then(() => outcome, failed);
}

/** Under `--handlers-only`, a failure that may only come of a command that did not run must not stop the handlers. */
function sparingHandlers({ batch, host, task }: TaskRun, outcome: Outcome): Outcome {
  if (!batch.run.options.handlersOnly || task.scope.inHandlers) return outcome;
  host.hasUnpredictedResult ||= outcome.unpredicted === true && task.register !== undefined;
  return outcome.status === 'failed' && host.hasUnpredictedResult ? { ...outcome, isIgnored: true } : outcome;
}

async function runItems(taskRun: TaskRun, ahead: Lookahead | undefined): Promise<Outcome> {
  const { batch, host, task } = taskRun;
  const { loop } = task;
  const variables = ahead?.variables ?? (await taskRun.evaluate(() => batch.variablesOf(host, task)));
  const items = loop && (ahead?.items ?? (await taskRun.evaluate(() => expandLoop(loop, variables))));
  if (items && !Array.isArray(items)) return presented(items, await presentationFor(taskRun, variables));
  const lookahead =
    ahead ?? (items && Lookahead.suits(task, batch) ? new Lookahead(batch, host, variables, items) : undefined);
  try {
    if (loop && items) return sumUp(loop, variables, await runLoop(taskRun, { loop, variables, items, lookahead }));
    return await runItem(taskRun, variables, undefined, await lookahead?.foresee(0));
  } finally {
    taskRun.roundTrips += lookahead?.roundTrips ?? 0;
  }
}

interface Looping {
  readonly loop: Loop;
  readonly variables: TaskVariables;
  readonly items: readonly LoopItem[];
  readonly lookahead: Lookahead | undefined;
}

async function runLoop(taskRun: TaskRun, { loop, variables, items, lookahead }: Looping): Promise<Outcome[]> {
  const { register } = taskRun.task;
  const outcomes: Outcome[] = [];
  // An item sees the result of the one before it, and the variables that all before it have set.
  const carried = new Map<string, RawValue>();
  const pause = loop.control.has('pause')
    ? await taskRun.evaluate(() => loopControl(loop, variables).number('pause') ?? 0)
    : 0;
  for (const [index, item] of items.entries()) {
    const { changesBegun } = taskRun;
    const own = variables.with([...carried, ...item.variables]);
    const ran =
      index === 0 || (await taskRun.mayGoOnAfter(pause))
        ? await runItem(taskRun, own, item, await lookahead?.foresee(index))
        : presented(interruptedBefore(`item ${index + 1} of ${items.length}`), await presentationFor(taskRun, own));
    lookahead?.note({ hasChanged: taskRun.changesBegun > changesBegun });
    for (const [name, value] of item.variables) ran.result.set(name, value);
    const after = (): TaskVariables => (register ? own.with([[register, ran.result]]) : own);
    const isHidden = ran.noLog && !taskRun.batch.run.options.showsSecrets;
    const label = isHidden
      ? HIDDEN_LABEL
      : loop.control.has('label')
        ? await taskRun.evaluate(() => labelOf(loop, after(), item))
        : item.item;
    const outcome = { ...ran, item: item.item, label };
    reportItem(taskRun, outcome);
    // Its variables would keep all that the items before it had set.
    outcomes.push(
      taskRun.handlers.running || !outcome.skip
        ? outcome
        : { ...outcome, skip: { condition: outcome.skip.condition, reads: () => undefined } },
    );
    if (outcome.isInterrupted) break;

    for (const [name, value] of variablesSetBy(outcome)) carried.set(name, value);
    if (register) carried.set(register, outcome.result);
    if (
      loop.breakWhen.length > 0 &&
      (await taskRun.evaluate(() => allHold(loop.breakWhen, own.with(carried).templater)))
    )
      break;
  }
  return outcomes;
}

function variablesSetBy(outcome: Outcome): [string, RawValue][] {
  const { effects, factsHost } = outcome;
  if (factsHost !== undefined) return [];
  const set = effects.flatMap((effect) =>
    effect.kind === 'set-facts' || effect.kind === 'include-vars' ? [...effect.variables] : [],
  );
  const facts = factsOf(outcome);
  const reported =
    set.length === 0 && isDict(facts) ? [...facts].filter(([name]) => !/^ansible_|^conn3x_/.test(String(name))) : [];
  return [...set, ...reported].map(([name, value]) => [String(name), value]);
}
