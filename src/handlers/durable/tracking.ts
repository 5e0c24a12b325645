import type { Cause } from '../cause.js';
import { isFailure, type ItemCall, type TaskEnd, type TaskStep } from '../contract.js';
import type { Handler } from '../handler.js';
import type { HandlerQueue } from '../queue.js';
import type { HandlerTable } from '../table.js';
import type { HostJournals } from './host-journals.js';
import { identifyHandler, identifyTask } from './identity.js';
import type { Journal } from './journal.js';
import type { TaskHooks } from './task-hooks.js';
import type { Wiring } from './wiring.js';

/**
 * Under `track_handlers`, queues each handler that has not run on this host with the tasks that now name it.
 * The host learns of them only when the handler has run, so a run that fails before that leaves the need standing.
 */
export class Tracking implements TaskHooks {
  hasQueued = false;
  private last: { readonly journal: Journal; readonly checkMode: boolean } | undefined;

  constructor(
    private readonly journals: HostJournals,
    private readonly step: TaskStep,
    private readonly queue: HandlerQueue<Cause>,
    private readonly wiring: Wiring,
  ) {}

  async afterItem(call: ItemCall, end: TaskEnd): Promise<void> {
    if (!isFailure(end)) this.last = { journal: await this.journals.required(call), checkMode: call.checkMode };
  }

  async afterTask(end: TaskEnd): Promise<void> {
    const { step, wiring, last } = this;
    if (last === undefined || isFailure(end)) return;
    const { name: host, run, batch } = this.journals.host;
    const notifier = identifyTask(step.task, batch.play);
    for (const name of end.notifications ?? []) {
      for (const handler of batch.table.answer(name)) {
        const identity = identifyHandler(handler, batch.play);
        const key = wiring.keyOf(identity);
        const update = (): ReturnType<Wiring['update']> =>
          wiring.update(last.journal.note(host, 'wiring', key), identity, notifier);
        const remember = async (): Promise<void> => {
          const record = update();
          if (record) await last.journal.writeNote(host, key, record);
        };
        if (update() === undefined) continue;
        if (run.options.adoptHandlers) {
          if (!last.checkMode) await remember();
          continue;
        }
        const cause = { kind: 'notified', task: step.title, taskId: step.id, afterHandler: remember } as const;
        this.queue.notify({ name, cause, reach: (table) => successorOf(handler, name, table) });
        step.queued(name);
        this.hasQueued = true;
      }
    }
  }
}

/** The handler, or the one of its name that has shadowed it since. */
function successorOf(handler: Handler, name: string, table: HandlerTable): Handler[] {
  const answering = table.answer(name);
  return answering.includes(handler) ? [handler] : answering.filter((other) => other.name === handler.name);
}
