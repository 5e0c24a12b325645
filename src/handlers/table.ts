import { namesOf, topicsOf, type Handler } from './handler.js';
import { runOrder } from './order.js';

/** The handlers of one play. It grows as roles are included. */
export class HandlerTable {
  private readonly entries: Handler[] = [];
  private readonly lastByName = new Map<string, Handler>();
  private readonly listenersByTopic = new Map<string, Map<string | Handler, Handler>>();
  private order: readonly Handler[] | undefined;

  constructor(handlers: readonly Handler[] = []) {
    this.add(handlers);
  }

  /** In the order in which they entered. */
  get handlers(): readonly Handler[] {
    return this.entries;
  }

  add(handlers: readonly Handler[]): void {
    for (const handler of handlers) {
      this.order = undefined;
      this.entries.push(handler);
      for (const name of namesOf(handler)) this.lastByName.set(name, handler);
      for (const topic of topicsOf(handler)) {
        const listeners = this.listenersByTopic.get(topic) ?? new Map<string | Handler, Handler>();
        // Of listeners that share a name, the last one stands for all.
        this.listenersByTopic.set(topic, listeners.set(handler.name ?? handler, handler));
      }
    }
  }

  /** The last handler of that name. */
  named(name: string): Handler | undefined {
    return this.lastByName.get(name);
  }

  /** Those that a notification reaches: the last of that name, and every listener of that topic. */
  answer(notification: string): Handler[] {
    const named = this.named(notification);
    const listeners = [...(this.listenersByTopic.get(notification)?.values() ?? [])];
    return named === undefined || listeners.includes(named) ? listeners : [named, ...listeners];
  }

  /** Every name and topic that some handler answers. */
  addresses(): string[] {
    return [...this.lastByName.keys(), ...this.listenersByTopic.keys()];
  }

  /** The notification that reaches this handler and the fewest others. */
  addressOf(handler: Handler): string | undefined {
    return [...namesOf(handler), ...topicsOf(handler)]
      .filter((address) => this.answer(address).includes(handler))
      .toSorted((left, right) => this.answer(left).length - this.answer(right).length)[0];
  }

  inRunOrder(): readonly Handler[] {
    return (this.order ??= runOrder(this.entries, (name) => this.answer(name)));
  }
}
