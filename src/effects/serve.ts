import { workerData } from 'node:worker_threads';
import { UserError } from '../errors/user-error.js';
import type { Job, Reply, Request, ThreadData } from './messages.js';

/** The worker's side of a `Thread`. */
export function serve(jobs: Readonly<Record<string, Job>>): void {
  const { port, bell }: ThreadData = workerData;
  const running = new Map<number, AbortController>();
  port.on('message', async ({ id, job, input }: Request) => {
    if (job === undefined) return running.get(id)?.abort();
    const controller = new AbortController();
    running.set(id, controller);
    port.postMessage(await replyOf(id, () => jobs[job]?.(input as never, controller.signal)), []);
    running.delete(id);
    Atomics.add(bell, 0, 1);
    Atomics.notify(bell, 0);
  });
}

async function replyOf(id: number, run: () => unknown): Promise<Reply> {
  try {
    return { id, value: await run() };
  } catch (error) {
    if (error instanceof UserError) return { id, message: error.message, hint: error.hint, isUserError: true };
    return { id, message: (error instanceof Error && error.stack) || String(error), isUserError: false };
  }
}
