import { setTimeout as delay } from 'node:timers/promises';

const FIRST_PAUSE_MS = 25;

/** Pauses between looks at something. They start short, so that a quick end is seen at once, and grow to a limit. */
export class Backoff {
  private next: number;

  constructor(
    private readonly longestMillis: number,
    private readonly signal: AbortSignal,
    firstMillis = FIRST_PAUSE_MS,
  ) {
    this.next = firstMillis;
  }

  /** Never pauses past `deadline`, a time by `performance.now()`. */
  async pause(deadline: number): Promise<void> {
    const millis = Math.min(this.next, this.longestMillis, deadline - performance.now());
    this.next *= 1.5;
    await delay(Math.max(1, Math.ceil(millis)), undefined, { signal: this.signal });
  }
}
