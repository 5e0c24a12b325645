import { setTimeout as sleep } from 'node:timers/promises';
import type { HostWriter, CommandResult } from '../../host/access.js';
import { BecomeError, UnreachableError } from '../../host/errors.js';
import type { Script } from '../../host/script.js';

export interface Polling {
  readonly script: Script;
  /** Why this answer is not yet the one that is waited for, or `undefined` if it is. */
  objection(outcome: CommandResult): string | undefined;
  readonly timeoutSeconds: number;
  readonly connectSeconds: number;
  readonly pauseSeconds: number;
  readonly signal: AbortSignal;
}

// What a login may take on a host that has just booted, once it is connected.
const LOGIN_SECONDS = 20;

/** Logs in afresh until the host gives the right answer. If time runs out first, gives the last reason why it did not. */
export async function pollHost(writer: HostWriter, polling: Polling): Promise<string | undefined> {
  const { timeoutSeconds, connectSeconds, pauseSeconds, signal } = polling;
  const deadline = performance.now() + timeoutSeconds * 1000;
  const secondsLeft = (): number => (deadline - performance.now()) / 1000;
  for (;;) {
    const objection = await attempt(
      writer,
      polling,
      Math.min(connectSeconds + LOGIN_SECONDS, Math.max(secondsLeft(), connectSeconds)),
    );
    if (objection === undefined) return undefined;
    await writer.disconnect();
    if (secondsLeft() <= 0) return objection;
    await pause(Math.min(pauseSeconds, secondsLeft()), signal);
  }
}

export async function pause(seconds: number, signal: AbortSignal): Promise<void> {
  // The timer's own error would hide why the task was stopped.
  await sleep(Math.max(0, seconds) * 1000, undefined, { signal }).catch(() => signal.throwIfAborted());
}

export function secondsSince(start: number): bigint {
  return BigInt(Math.floor((performance.now() - start) / 1000));
}

function attempt(writer: HostWriter, { script, objection }: Polling, seconds: number): Promise<string | undefined> {
  return unlessLost(writer.query(script).then(objection), seconds, (reason) => reason);
}

/** A host that goes down may close the link, or just fall silent. Either way `lost` gives the answer. */
export async function unlessLost<Answer>(
  work: Promise<Answer>,
  seconds: number,
  lost: (reason: string) => Answer,
): Promise<Answer> {
  const timer = new AbortController();
  const silence = sleep(seconds * 1000, undefined, timer).then(() => lost('the host did not answer'));
  try {
    return await Promise.race([work, silence]);
  } catch (error) {
    if (error instanceof UnreachableError || error instanceof BecomeError) return lost(error.message);
    throw error;
  } finally {
    timer.abort();
  }
}
