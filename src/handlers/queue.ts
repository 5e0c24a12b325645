import type { Handler } from './handler.js';
import type { HandlerTable } from './table.js';

export interface Notification<Cause> {
  // Keep the name, not the handler: a later include_role may define another of that name, and the later one wins.
  readonly name: string;
  readonly cause: Cause;
  /** Stands in for the table's answer to the name. Only some of a topic's listeners may still be owed. */
  readonly reach?: ((table: HandlerTable) => readonly Handler[]) | undefined;
}

export interface Delivery<Cause> {
  readonly cause: Cause;
  readonly handlers: readonly Handler[];
}

export interface Leftover<Cause> {
  readonly handler: Handler;
  readonly causes: readonly Cause[];
  /** It began, and failed or was cut off. */
  readonly begun: boolean;
}

/**
 * One host's notifications. A name waits until a flush delivers it, which makes its handlers due. A handler is begun
 * when the flush comes to it, and leaves the queue only when it is finished, so nothing can be lost on the way.
 */
export class HandlerQueue<Cause> {
  private waiting: Notification<Cause>[] = [];
  private readonly due = new Map<Handler, Cause[]>();
  private readonly begun = new Map<Handler, Cause[]>();

  get isEmpty(): boolean {
    return this.waiting.length === 0 && this.due.size === 0;
  }

  /** How many different names and handlers wait. */
  get size(): number {
    return new Set(this.waiting.map(({ name }) => name)).size + this.due.size;
  }

  notify(notification: Notification<Cause>): void {
    this.waiting.push(notification);
  }

  /** Decides which handlers answer. A name that nothing answers yet, or none of `only`, goes on waiting. */
  deliver(table: HandlerTable, only?: ReadonlySet<Handler>): Delivery<Cause>[] {
    const deliveries: Delivery<Cause>[] = [];
    this.waiting = this.waiting.filter(({ name, cause, reach }) => {
      const handlers = reach ? reach(table) : table.answer(name);
      if (!handlers.some((handler) => only?.has(handler) ?? true)) return true;
      for (const handler of handlers) this.makeDue(handler, cause);
      deliveries.push({ cause, handlers });
      return false;
    });
    return deliveries;
  }

  /** What a handler notifies is due at once, so that a later one runs in the same flush. */
  makeDue(handler: Handler, cause: Cause): void {
    const causes = this.due.get(handler);
    if (causes) causes.push(cause);
    else this.due.set(handler, [cause]);
  }

  isDue(handler: Handler): boolean {
    return this.due.has(handler);
  }

  /** The handlers that a flush has yet to come to, with their causes. */
  get dueHandlers(): ReadonlyMap<Handler, readonly Cause[]> {
    return this.due;
  }

  /** Gives all that this run of the handler answers for, with the causes of an earlier one that failed. */
  begin(handler: Handler): readonly Cause[] {
    const causes = [...(this.begun.get(handler) ?? []), ...(this.due.get(handler) ?? [])];
    this.due.delete(handler);
    this.begun.set(handler, causes);
    return causes;
  }

  finish(handler: Handler): void {
    this.begun.delete(handler);
  }

  /** Ends the queue, and gives every handler that was notified and is not finished, in run order. */
  leftovers(table: HandlerTable): Leftover<Cause>[] {
    this.deliver(table);
    if (this.due.size + this.begun.size === 0) return [];
    return table.inRunOrder().flatMap((handler) => {
      const causes = [...(this.begun.get(handler) ?? []), ...(this.due.get(handler) ?? [])];
      return causes.length > 0 ? [{ handler, causes, begun: this.begun.has(handler) }] : [];
    });
  }
}
