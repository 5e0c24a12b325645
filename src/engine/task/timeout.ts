import { UserError } from '../../errors/user-error.js';

export class TimedOut extends UserError {
  constructor(readonly seconds: number) {
    super(`Timed out after ${seconds} second(s).`);
  }
}

/** Gives the work a signal that `abort` and the task's `timeout` end, and throws `TimedOut` for the second. */
export async function withinTimeout<Result>(
  seconds: number,
  abort: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  if (seconds <= 0) return work(abort);
  const timeUp = new AbortController();
  const timer = setTimeout(() => timeUp.abort(), Math.min(seconds * 1000, 2 ** 31 - 1));
  try {
    return await work(AbortSignal.any([abort, timeUp.signal]));
  } catch (error) {
    throw timeUp.signal.aborted && !abort.aborted ? new TimedOut(seconds) : error;
  } finally {
    clearTimeout(timer);
  }
}
