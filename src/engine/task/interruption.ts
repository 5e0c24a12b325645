import { setTimeout as sleep } from 'node:timers/promises';
import { dict, type Dict } from '../../values/value.js';
import type { Run } from '../run.js';
import { resultOutcome, type Outcome } from './outcome.js';

/** Waits before a loop's next item or a task's next attempt. Gives whether that may still start. */
export async function mayGoOnAfter(seconds: number, { stop }: Run): Promise<boolean> {
  if (seconds > 0) await sleep(seconds * 1000, undefined, { signal: stop }).catch(() => {});
  return !stop.aborted;
}

/** Work that was left undone is a failure, so that no debt or trigger counts as settled by it. */
export function interruptedBefore(what: string, soFar: Dict = dict({ changed: false })): Outcome {
  const result = new Map([...soFar, ...dict({ failed: true, msg: `The run was interrupted before ${what}.` })]);
  return { ...resultOutcome(result), status: 'failed', isInterrupted: true };
}
