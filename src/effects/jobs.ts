// Work that a template hands to a worker thread. `template/worker.ts` lists the jobs. The threads hold nothing between
// two jobs, and keep no process alive.
import { availableParallelism } from 'node:os';
import pLimit, { type LimitFunction } from 'p-limit';
import { blockedOrAwaited, computedAside } from './evaluation.js';
import type { Job } from './messages.js';
import { Thread, type Call } from './thread.js';

type Input<Run extends Job> = Parameters<Run>[0];
type Output<Run extends Job> = Awaited<ReturnType<Run>>;

interface Started {
  readonly thread: Thread;
  readonly call: Call;
}

const WORTH_BLOCKING_MS = 10;
/** The default of `forks`, so that one host's runaway pattern makes no other wait. */
const LEAST_THREADS = 5;

let computations: LimitFunction | undefined;
let sharedThread: Thread | undefined;
const idleThreads: Thread[] = [];

/** An effect that mostly waits, for a program or a server. All of these share one thread. */
export function requested<Run extends Job>(job: string, input: Input<Run>, key: string): Output<Run> {
  let started: Started | undefined;
  const start = (): Started => {
    if (!sharedThread?.isAlive) sharedThread = new Thread();
    return (started ??= startOn(sharedThread, job, input));
  };
  return blockedOrAwaited<Output<Run>>(
    (milliseconds) => {
      const { thread, call } = start();
      return thread.block(call, milliseconds) ? call.result() : undefined;
    },
    (signal) => {
      const { thread, call } = start();
      return resultOf(start(), signal, () => thread.cancel(call));
    },
    `${job} ${key}`,
  );
}

/**
 * A long computation that `key` names in full. It has a thread to itself, which an aborted signal ends.
 * Callers that pass the same `shared` get one another's results.
 */
export function computed<Run extends Job>(
  job: string,
  input: Input<Run>,
  key: string,
  shared?: Map<string, Promise<Output<Run>>>,
): Output<Run> {
  let started: Started | undefined;
  const start = (): Started => (started ??= startOn(idleThreads.pop() ?? new Thread(), job, input));
  const block = (milliseconds: number): Output<Run> | undefined => {
    if (milliseconds < WORTH_BLOCKING_MS || (milliseconds < Infinity && shared?.has(key))) return undefined;
    const { thread, call } = start();
    if (!thread.block(call, milliseconds)) return undefined;
    release(thread);
    return call.result();
  };
  const wait = async (signal: AbortSignal | undefined): Promise<Output<Run>> => {
    signal?.throwIfAborted();
    const { thread } = start();
    return resultOf<Output<Run>>(start(), signal, () => thread.end('cancelled')).finally(() => release(thread));
  };
  const finish = (signal: AbortSignal | undefined): Promise<Output<Run>> => {
    const own = (): Promise<Output<Run>> => (started ? wait(signal) : inTurn(() => wait(signal)));
    // Another host's computation may be cancelled by its own `timeout`.
    const result = shared?.get(key)?.catch(own) ?? own();
    shared?.set(key, result);
    return result;
  };
  return computedAside(block, finish, key);
}

/** Each thread takes some megabytes, and more of them than cores gain little. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  computations ??= pLimit(Math.max(LEAST_THREADS, availableParallelism()));
  return computations(work);
}

function startOn(thread: Thread, job: string, input: unknown): Started {
  return { thread, call: thread.start(job, input) };
}

async function resultOf<Result>(
  { thread, call }: Started,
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
