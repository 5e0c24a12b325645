import { LoadError } from '../errors/user-error.js';
import type { Handler } from './handler.js';

type Answer = (name: string) => readonly Handler[];

/** Table order, except that a handler waits until all that its `after` names have had their turn. */
export function runOrder(table: readonly Handler[], answer: Answer): Handler[] {
  const placed = new Set<Handler>();
  const held: Handler[] = [];
  const awaited = (handler: Handler): Handler[] => predecessors(handler, answer).filter((other) => !placed.has(other));

  for (const handler of table) {
    held.push(handler);
    for (let next; (next = held.find((candidate) => awaited(candidate).length === 0));) {
      held.splice(held.indexOf(next), 1);
      placed.add(next);
    }
  }
  if (held[0] !== undefined) throw cycleFrom(held[0], awaited);
  return [...placed];
}

/** A handler may wait for a topic that it listens to itself, which then means the other listeners. */
function predecessors(handler: Handler, answer: Answer): Handler[] {
  const { after, listen } = handler.task;
  return after.flatMap(({ name }) => answer(name).filter((other) => other !== handler || !listen.includes(name)));
}

function cycleFrom(start: Handler, awaited: (handler: Handler) => Handler[]): LoadError {
  const path: Handler[] = [];
  let current = start;
  while (!path.includes(current)) {
    path.push(current);
    current = awaited(current)[0] ?? current;
  }
  const cycle = [...path.slice(path.indexOf(current)), current].map(({ title }) => title);
  return new LoadError(`"after" forms a cycle: ${cycle.join(' -> ')}`, { position: current.task.after[0]?.position });
}
