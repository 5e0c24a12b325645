import { UserError } from '../../errors/user-error.js';
import { unansweredHint, unansweredMessage } from '../../handlers/findings.js';
import type { Debt } from '../../handlers/journal/journal.js';
import type { Notification } from '../../handlers/queue.js';
import { writtenName } from '../../playbook/selection.js';
import { isFailure } from '../events.js';
import type { Cause } from '../handling/cause.js';
import type { Bookkeeper } from '../durable/bookkeeper.js';
import type { Visit } from '../visit.js';
import { isSet, type Outcome } from './outcome.js';

/** Queues what a task that has changed notifies, and notes the change for its subscribers. */
export function notifyFor(visit: Visit, outcome: Outcome, books: Bookkeeper | undefined): void {
  const { batch, host, task, info } = visit;
  if (firesSubscribers(visit, outcome)) {
    noteChange(visit, books?.debts?.subscribersDebts ?? []);
  }
  if (outcome.status === 'ok' && task.register && isRequested(visit, outcome))
    visit.showAsChanged(task.register, outcome.result);
  if (!notifies(outcome)) return;

  const names = outcome.notifications ?? [];
  const unanswered = names.filter((name) => batch.table.answer(name).length === 0);
  for (const name of names.filter((known) => !unanswered.includes(known))) {
    enqueue(visit, { name, cause: { task: info.name, taskId: info.id, ledger: books?.debts?.ledgerFor(name) } });
    batch.run.emit({ kind: 'handler-queued', host: host.name, name, task: info });
  }
  for (const name of unanswered) {
    const details = { position: task.scope.keywords.get('notify')?.position, hint: unansweredHint(name, batch.table) };
    if (batch.run.settings.errorOnMissingHandler) throw new UserError(unansweredMessage(name), details);
    batch.run.services.warn(unansweredMessage(name), details.position);
  }
}

/** What the finished items of an interrupted loop have changed must show among the dropped handlers. */
function notifies({ status, result, isInterrupted }: Outcome): boolean {
  return status === 'changed' || (isInterrupted === true && isSet(result, 'changed'));
}

/** A task that was fired fires others whether or not it reports a change, so that chains hold. */
export function firesSubscribers({ firing }: Visit, outcome: Outcome): boolean {
  return outcome.status === 'changed' || (firing !== undefined && !isFailure(outcome) && outcome.status !== 'skipped');
}

export function noteChange({ host, task, route }: Visit, debts: readonly Debt[]): void {
  const name = writtenName(task);
  if (name !== undefined && !task.scope.inHandlers)
    host.changes.note(name, { includes: route.includes, debts, isRaised: false });
}

/** A handler that `--notify` names must not be skipped because the task that would notify it was unchanged. */
function isRequested({ batch: { run, table } }: Visit, { notifications = [] }: Outcome): boolean {
  const { notify, notifyAll } = run.options;
  const requested = notify.flatMap((name) => table.answer(name));
  return notifications.some((name) => notifyAll || table.answer(name).some((handler) => requested.includes(handler)));
}

function enqueue({ batch, host, task }: Visit, notification: Notification<Cause>): void {
  if (!task.scope.inHandlers) return host.queue.notify(notification);
  for (const handler of batch.table.answer(notification.name)) host.queue.makeDue(handler, notification.cause);
}
