import type { Batch } from '../batch.js';
import type { InternalStep, Item } from '../cursor.js';
import type { HostRun } from '../host-run.js';

/** All that a host goes through in a play. A forced flush is the `always` of its section, so a failure comes to it. */
export function wayThroughPlay({ play, settings }: Batch, host: HostRun): Item[] {
  const { handlers, closingFlush } = host;
  const section = (body: readonly Item[]): Item[] => {
    const block = { kind: 'block', body, rescue: [] } as const;
    return settings.forcesHandlers ? [{ ...block, always: [closingFlush] }] : [{ ...block, always: [] }, closingFlush];
  };
  const internal = (run: InternalStep['run']): InternalStep => ({ kind: 'internal', run });
  return [
    play.gatherFacts,
    internal(() => handlers.beforePreTasks()),
    ...section(play.preTasks),
    internal(() => handlers.beforeTasks()),
    ...section(play.tasks),
    ...section([...play.postTasks, internal(() => handlers.beforeLastFlush())]),
  ];
}
