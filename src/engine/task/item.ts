import { UNFIRED } from '../../handlers/task-handlers.js';
import { UserError } from '../../errors/user-error.js';
import { isActionPrepared } from '../../modules/run-module.js';
import { BrokenInclude, openInclude } from '../include.js';
import { unknownModules } from '../play/unknown-modules.js';
import { ModuleCall } from './call.js';
import type { Foreseen } from './lookahead.js';
import type { LoopItem } from './loop.js';
import { outcomeOfError, skippedOutcome, type Outcome } from './outcome.js';
import { presentationOf, resolveTask, type Presentation, type ResolvedCall, type ResolvedTask } from './resolve.js';
import { callUntilDone } from './retries.js';
import type { TaskRun } from './task-run.js';
import type { TaskVariables } from './task-variables.js';
import { withinTimeout } from './timeout.js';

/** Runs a task that has no loop, or one item of one that has. */
export async function runItem(
  taskRun: TaskRun,
  variables: TaskVariables,
  item: LoopItem | undefined,
  foreseen: Foreseen | undefined,
): Promise<Outcome> {
  const { batch, handlers } = taskRun;
  const resolved =
    foreseen?.resolved ?? (await taskRun.evaluate(() => resolveTask(batch, variables, item)).catch(outcomeOfError));
  if ('status' in resolved) return presented(resolved, await presentationFor(taskRun, variables));
  const { work, presentation } = resolved;
  if (work.kind === 'none') return presented(work.outcome, presentation);
  if (work.kind === 'include') {
    return presented(
      handlers.waitsForFiring ? skippedOutcome(UNFIRED) : openInclude(taskRun, work.target, item),
      presentation,
    );
  }

  const { changesBegun } = taskRun;
  // A fault after the change, such as one in `until`, must not make the task look as if it had changed nothing.
  const failed = (error: unknown): Outcome =>
    presented({ ...outcomeOfError(error), mayHaveChanged: taskRun.changesBegun > changesBegun }, presentation);
  const outcome = await runCall(taskRun, resolved, work, foreseen).then((ran) => presented(ran, presentation), failed);
  return handlers.afterItem(work, outcome).then(
    () => outcome,
    (error: unknown) => (outcome.status === 'unreachable' ? outcome : failed(error)),
  );
}

/** For a task that failed before it was resolved. */
export function presentationFor(taskRun: TaskRun, variables: TaskVariables): Promise<Presentation> {
  return taskRun.evaluate(() => presentationOf(variables), 0);
}

export function presented(
  outcome: Outcome,
  { noLog, delegate, ignoresErrors, ignoresUnreachable }: Presentation,
): Outcome {
  const { status, isMissingInclude, isInterrupted } = outcome;
  if (status === 'skipped') return { ...outcome, noLog };
  const ignores = status === 'failed' ? ignoresErrors : status === 'unreachable' && ignoresUnreachable;
  return { ...outcome, noLog, delegate, isIgnored: ignores && !isMissingInclude && !isInterrupted };
}

async function runCall(
  taskRun: TaskRun,
  resolved: ResolvedTask,
  work: ResolvedCall,
  foreseen: Foreseen | undefined,
): Promise<Outcome> {
  const { batch, host, task, handlers } = taskRun;
  if (foreseen?.outcome) return foreseen.outcome;
  const call = new ModuleCall(batch, host, resolved, work);
  const prepared =
    foreseen?.prepared ?? (await withinTimeout(work.timeoutSeconds, batch.run.abort, (signal) => call.prepare(signal)));
  const reason = await handlers.beforeItem(work, () => isActionPrepared(prepared));
  if (reason !== undefined) return skippedOutcome(reason);
  // Ansible would have refused the file that holds this task, so neither `rescue` nor `ignore_errors` gets past it.
  const [unknown] = prepared instanceof UserError ? unknownModules([task], batch.play, batch.run.sources) : [];
  if (unknown?.cure === 'collection') throw new BrokenInclude(unknown.error);

  const outcome = await callUntilDone(taskRun, resolved, work, () => call.run(taskRun, prepared, foreseen?.planned));
  const { register } = task;
  const { notify, factsHost, checkMode } = work;
  const readsResult = work.notifyReadsResult && outcome.status === 'changed';
  const withResult = (): string[] =>
    resolved.variables.with(register ? [[register, new Map(outcome.result)]] : []).keywords.texts('notify');
  const notifications = readsResult ? await taskRun.evaluate(withResult) : notify instanceof UserError ? [] : notify;
  return { ...outcome, factsHost, checkMode, notifications };
}
