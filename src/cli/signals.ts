import { Interrupted } from './main.js';

/** How long the run gets, after the second signal, to end its tasks and account for its handlers. */
const GRACE_MILLISECONDS = 2000;

export interface Interruption {
  /** The first signal: start nothing new. */
  readonly stop: AbortSignal;
  /** The second: end running tasks too. */
  readonly abort: AbortSignal;
}

/** Takes over SIGINT, SIGTERM and SIGHUP for the rest of the process. */
export function watchSignals(say: (text: string) => void): Interruption {
  const [stop, abort] = [new AbortController(), new AbortController()];
  const exit = (): never => process.exit(new Interrupted().exitCode);
  const stopGently = (): void => {
    if (stop.signal.aborted) return;
    say('Interrupted: waiting for running tasks to end. Interrupt again to stop at once.');
    stop.abort(new Interrupted());
  };
  const escalate = (): void => {
    if (!stop.signal.aborted) return stopGently();
    if (abort.signal.aborted) exit();
    say('Interrupted again: ending running tasks.');
    abort.abort(new Interrupted());
    setTimeout(exit, GRACE_MILLISECONDS);
  };
  process.on('SIGINT', escalate).on('SIGTERM', escalate);
  // Node undoes what nohup arranged, so a run whose output is not on the terminal outlives it here.
  process.on('SIGHUP', process.stdout.isTTY ? stopGently : () => {});
  return { stop: stop.signal, abort: abort.signal };
}
