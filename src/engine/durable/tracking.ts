import type { Handler } from '../../handlers/handler.js';
import { identifyHandler, identifyTask } from '../../handlers/identity.js';
import type { Journal } from '../../handlers/journal/journal.js';
import type { HandlerTable } from '../../handlers/table.js';
import type { Wiring } from '../../handlers/wiring.js';
import type { Outcome } from '../task/outcome.js';
import type { Visit } from '../visit.js';
import { isRehearsal } from './settling.js';

/**
 * Under `track_handlers`, queues each handler that has not run on this host with the tasks that now name it.
 * The host learns of them only when the handler has run, so a run that fails before that leaves the need standing.
 */
export async function trackHandlers(visit: Visit, journal: Journal, outcome: Outcome): Promise<void> {
  const { batch, host, task, info } = visit;
  const { run, play, prepared } = batch;
  if (run.filter.isPartial || task.scope.inHandlers) return;
  const notifier = identifyTask(task, play);
  for (const name of outcome.notifications ?? []) {
    for (const handler of batch.table.answer(name)) {
      const identity = identifyHandler(handler, play);
      const key = prepared.wiring().keyOf(identity);
      const update = (): ReturnType<Wiring['update']> =>
        prepared.wiring().update(journal.note('wiring', key), identity, notifier);
      const remember = async (): Promise<void> => {
        const record = update();
        if (record) await journal.writeNote(key, record);
      };
      if (update() === undefined) continue;
      if (run.options.adoptHandlers) {
        if (!isRehearsal(visit)) await remember();
        continue;
      }
      const cause = { task: info.name, taskId: info.id, afterHandler: remember };
      host.queue.notify({ name, cause, reach: (table) => successorOf(handler, name, table) });
      run.emit({ kind: 'handler-queued', host: host.name, name, task: info });
      if (task.register) visit.showAsChanged(task.register, outcome.result);
    }
  }
}

/** The handler, or the one of its name that has shadowed it since. */
function successorOf(handler: Handler, name: string, table: HandlerTable): Handler[] {
  const answering = table.answer(name);
  return answering.includes(handler) ? [handler] : answering.filter((other) => other.name === handler.name);
}
