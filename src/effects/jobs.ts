// Work that a template hands to a worker thread. `template/worker.ts` lists the jobs. The threads hold nothing between
// two jobs, and keep no process alive.
import { availableParallelism } from 'node:os';
import pLimit, { type LimitFunction } from 'p-limit';
import { blockedOrAwaited, computedAside } from './evaluation.js';
import type { Job } from './messages.js';
import { Thread, type Call } from './thread.js';

type Input<Run extends Job> = Parameters<Run>[0];
type Output<Run extends Job> = Awaited<ReturnType<Run>>;

/** The default of `forks`, so that one host's runaway pattern makes no other wait. */
const LEAST_THREADS = 5;

let computations: LimitFunction | undefined;
let sharedThread: Thread | undefined;
const idleThreads: Thread[] = [];

/** An effect that mostly waits, for a program or a server. All of these share one thread. */
export function requested<Run extends Job>(job: string, input: Input<Run>, key: string): Output<Run> {
  let started: { thread: Thread; call: Call } | undefined;
  const start = (): { thread: Thread; call: Call } => {
    if (!sharedThread?.isAlive) sharedThread = new Thread();
    return (started ??= { thread: sharedThread, call: sharedThread.start(job, input) });
  };
  return blockedOrAwaited<Output<Run>>(
    (milliseconds) => {
      const { thread, call } = start();
      return thread.block(call, milliseconds) ? call.result() : undefined;
    },
    (signal) => {
      const { thread, call } = start();
      return resultOf(thread, call, signal, () => thread.cancel(call));
    },
    `${job} ${key}`,
  );
}

/** A long computation that `key` names in full. It has a thread to itself, which an aborted signal ends. */
export function computed<Run extends Job>(job: string, input: Input<Run>, key: string): Output<Run> {
  const block = (): Output<Run> => {
    const thread = idleThreads.pop() ?? new Thread();
    const call = thread.start(job, input);
    thread.block(call, Infinity);
    release(thread);
    return call.result();
  };
  const wait = async (signal: AbortSignal | undefined): Promise<Output<Run>> => {
    signal?.throwIfAborted();
    const thread = idleThreads.pop() ?? new Thread();
    try {
      return await resultOf(thread, thread.start(job, input), signal, () => thread.end('cancelled'));
    } finally {
      release(thread);
    }
  };
  // Each thread takes some megabytes, and more of them than cores gain little.
  computations ??= pLimit(Math.max(LEAST_THREADS, availableParallelism()));
  const inTurn = computations;
  return computedAside(
    (milliseconds) => (milliseconds === Infinity ? block() : undefined),
    (signal) => inTurn(wait, signal),
    `${job} ${key}`,
  );
}

async function resultOf<Result>(
  thread: Thread,
  call: Call,
  signal: AbortSignal | undefined,
  cancel: () => void,
): Promise<Result> {
  signal?.addEventListener('abort', cancel);
  await thread.wait(call);
  signal?.removeEventListener('abort', cancel);
  return call.result();
}

function release(thread: Thread): void {
  if (thread.isAlive) idleThreads.push(thread);
}
