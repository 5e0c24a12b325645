import type { PlayHead, Task } from '../../playbook/tree.js';
import { digestOf, identifyHandler, identifyTask, type Identity } from './identity.js';
import type { WiringRecord } from './records.js';
import { notifiersOf } from '../notifiers.js';
import type { HandlerTable } from '../table.js';

/** Which tasks name each handler of a play, for `track_handlers`. */
export class Wiring {
  private readonly knownByHandler = new Map<string, Set<string>>();

  constructor(
    private readonly play: PlayHead,
    table: HandlerTable,
    tasks: readonly Task[],
  ) {
    const ordinary = tasks.filter(({ scope }) => !scope.inHandlers);
    for (const [handler, notifiers] of notifiersOf(table, ordinary)) {
      const { digest } = identifyHandler(handler, play);
      const earlier = this.knownByHandler.get(digest) ?? [];
      this.knownByHandler.set(
        digest,
        new Set([...earlier, ...notifiers.map((task) => identifyTask(task, play).digest)]),
      );
    }
  }

  /** Each play has its own record, or two that use one role with different tasks would undo each other's. */
  keyOf(handler: Identity): string {
    return digestOf(handler.digest, this.play.title);
  }

  /** The record that the host should have once `task` has named the handler, unless that is what it has. */
  update(recorded: WiringRecord | undefined, handler: Identity, task: Identity): WiringRecord | undefined {
    const knownTasks = this.knownByHandler.get(handler.digest) ?? new Set();
    const known = digestOf(...[...knownTasks].toSorted());
    const found = recorded?.found ?? [];
    const isNew = !knownTasks.has(task.digest) && !found.includes(task.digest);
    if (recorded?.known === known && !isNew) return undefined;
    return { kind: 'wiring', name: handler.name, known, found: isNew ? [...found, task.digest] : found };
  }
}
