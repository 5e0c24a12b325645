import type { Batch } from '../batch.js';
import type { Item } from '../cursor.js';
import { closingFlush } from '../handling/flush.js';
import type { HostRun } from '../host-run.js';
import { queueEveryHandler, queueRequested } from '../handling/requested-handlers.js';

/** All that a host goes through in a play. A forced flush is the `always` of its section, so a failure comes to it. */
export function wayThroughPlay(batch: Batch, host: HostRun): Item[] {
  const { play, settings } = batch;
  const flush = closingFlush(batch, host);
  const section = (body: readonly Item[]): Item[] => {
    const block = { kind: 'block', body, rescue: [] } as const;
    return settings.forcesHandlers ? [{ ...block, always: [flush] }] : [{ ...block, always: [] }, flush];
  };
  const exercise: Item = { kind: 'errand', run: () => queueEveryHandler(host) };
  return [
    play.gatherFacts,
    ...section(play.preTasks),
    { kind: 'errand', run: () => queueRequested(batch, host) },
    ...section(play.tasks),
    ...section(batch.run.options.notifyAll ? [...play.postTasks, exercise] : play.postTasks),
  ];
}
