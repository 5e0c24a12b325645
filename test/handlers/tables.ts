import type { Handler } from '../../src/handlers/handler.js';
import { HandlerTable } from '../../src/handlers/table.js';

export interface Sketch {
  name?: string;
  listen?: string[];
  after?: string[];
}

/** A handler with only what the table and the queue look at. */
export function handlerOf({ name, listen = [], after = [] }: Sketch) {
  const task = { listen, after: after.map((other) => ({ name: other })), scope: {} };
  return { kind: 'handler', name, title: name ?? 'unnamed', task } as unknown as Handler;
}

export function tableOf(...sketches: Sketch[]) {
  return new HandlerTable(sketches.map(handlerOf));
}
