import { attempt, attemptOr } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import type { PlannedCall } from '../../modules/run-module.js';
import type { Bookkeeper } from '../durable/bookkeeper.js';
import type { Report } from '../events.js';
import { openInclude } from '../include.js';
import type { Visit } from '../visit.js';
import { ModuleCall } from './call.js';
import { skipOf, unfired } from './conditions.js';
import type { LoopItem } from './loop.js';
import { outcomeOfError, skippedOutcome, type Outcome } from './outcome.js';
import { callUntilDone } from './retries.js';
import type { TaskView } from './view.js';

/** Runs a task that has no loop, or one item of one that has. */
export async function runItem(
  visit: Visit,
  view: TaskView,
  item: LoopItem | undefined,
  books: Bookkeeper | undefined,
  planned?: PlannedCall,
): Promise<Outcome> {
  const { changesBegun } = visit;
  try {
    return withLeniency(skipOf(view) ?? (await runWanted(visit, view, item, books, planned)), view);
  } catch (error) {
    return withLeniency(afterChanges(outcomeOfError(error), visit.changesBegun > changesBegun), view);
  }
}

/** A fault after the change, such as one in `until`, must not make the task look as if it had owed nothing. */
export function afterChanges(outcome: Outcome, hasBegun: boolean): Outcome {
  return hasBegun ? { ...outcome, mayHaveChanged: true } : outcome;
}

/** Adds what the task's keywords say about any outcome: whether it is shown, and whether a failure counts. */
export function withLeniency(outcome: Outcome, view: TaskView): Outcome {
  const { keywords, batch } = view;
  const { status } = outcome;
  // If it cannot be told whether a result is secret, it is.
  const noLog = attemptOr(true, () => keywords.flag('no_log') ?? batch.run.settings.noLog);
  if (status === 'skipped') return { ...outcome, noLog };
  const ignoring = status === 'failed' ? 'ignore_errors' : status === 'unreachable' ? 'ignore_unreachable' : undefined;
  const isIgnored =
    ignoring !== undefined &&
    !outcome.isMissingInclude &&
    !outcome.isInterrupted &&
    attemptOr(false, () => keywords.flag(ignoring) ?? false);
  return { ...outcome, noLog, isIgnored, delegate: attemptOr(undefined, () => delegateOf(view)) };
}

async function runWanted(
  visit: Visit,
  view: TaskView,
  item: LoopItem | undefined,
  books: Bookkeeper | undefined,
  planned?: PlannedCall,
): Promise<Outcome> {
  const { task, firing } = visit;
  const waitsForFiring = task.subscribe !== undefined && firing === undefined;
  if (task.action.directive) return waitsForFiring ? unfired() : openInclude(visit, view, item?.variables ?? new Map());

  const call = new ModuleCall(visit, view);
  const isTriggered = await books?.triggers?.differ(view, item);
  if (isTriggered === false && firing === undefined) return skippedOutcome('Its triggers have not changed');
  if (waitsForFiring && !isTriggered && (await call.isAction())) return unfired();

  // A `notify` may use the task's own result. Any other fault in it must show before the host is changed.
  const notifications = attempt(() => view.keywords.texts('notify'));
  if (notifications instanceof UserError && task.register === undefined) throw notifications;
  const { delegate } = view;
  const factsHost = view.keywords.flag('delegate_facts') ? delegate : undefined;

  await books?.beforeCall(view);
  const outcome = await callUntilDone(visit, view, () => call.run(books, planned));
  const usesResult = task.register !== undefined && task.scope.keywords.has('notify') && outcome.status === 'changed';
  const after = usesResult ? view.with([[task.register, outcome.result]]).keywords.texts('notify') : notifications;
  const ran = { ...outcome, factsHost, notifications: after instanceof UserError ? [] : after };
  await books?.triggers?.afterItem(ran);
  return ran;
}

function delegateOf(view: TaskView): Report['delegate'] {
  const name = view.delegate;
  if (name === undefined) return undefined;
  const { connection, address } = view.target();
  return { name, address: connection === 'local' ? name : address };
}
