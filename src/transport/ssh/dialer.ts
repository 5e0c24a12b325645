import { setTimeout as delay } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { LinkError } from '../link.js';

/** How an attempt to log in went wrong, where that decides whether to make another. */
export type DialFailure = 'dropped' | 'refused' | 'network';

export class DialError extends LinkError {
  constructor(
    message: string,
    readonly failure: DialFailure,
  ) {
    super(message);
  }
}

export interface Call {
  /** Equal for logins to one sshd. */
  readonly destination: string;
  readonly timeoutSeconds: number;
  readonly retries: number;
  readonly signal: AbortSignal;
}

/** An attempt calls `answered` once the host has spoken. */
type Attempt<Result> = (answered: () => void) => Promise<Result>;

// A host that is down must not keep others waiting for its whole timeout.
const SILENT_TURN_MS = 2000;
const SSHD_RESTART_MS = 3000;
const LONGEST_PAUSE_MS = 30_000;

/** Paces the logins of a run, and repeats those that may yet succeed. Nothing has run on the host by then. */
export class Dialer {
  private readonly turns: LimitFunction;
  private readonly reached = new Set<string>();
  private lastSuccess = 0;

  /** Handshakes cost processor time at both ends. With too many at once, each would take longer, and time out. */
  constructor(handshakesAtOnce: number) {
    this.turns = pLimit(handshakesAtOnce);
  }

  async dial<Result>(call: Call, attempt: Attempt<Result>): Promise<Result> {
    for (let retry = 0; ; retry++) {
      try {
        return await this.persist(call, attempt);
      } catch (error) {
        if (!(error instanceof DialError) || retry >= call.retries) throw error;
        await pause(Math.min((2 ** retry - 1) * 1000, LONGEST_PAUSE_MS), call.signal);
      }
    }
  }

  private async persist<Result>(call: Call, attempt: Attempt<Result>): Promise<Result> {
    let firstFailure: number | undefined;
    for (let tries = 1; ; tries++) {
      try {
        const result = await this.inTurn(attempt, call.signal);
        this.reached.add(call.destination);
        this.lastSuccess = performance.now();
        return result;
      } catch (error) {
        if (!(error instanceof DialError)) throw error;
        firstFailure ??= performance.now();
        if (!this.mayPass(error.failure, call, firstFailure)) throw explained(error, tries);
        await pause(Math.min(25 * 2 ** tries, 1000) * (0.5 + Math.random()), call.signal);
      }
    }
  }

  private mayPass(failure: DialFailure, { destination, timeoutSeconds }: Call, since: number): boolean {
    const now = performance.now();
    if (failure === 'refused') return this.reached.has(destination) && now - since < SSHD_RESTART_MS;
    // While other logins succeed, it may be our own crowd that fills the sshd.
    return failure === 'dropped' && now - Math.max(since, this.lastSuccess) < timeoutSeconds * 1000;
  }

  private inTurn<Result>(attempt: Attempt<Result>, signal: AbortSignal): Promise<Result> {
    return new Promise((resolve, reject) => {
      const turn = (endTurn: () => void): void => {
        const silence = setTimeout(endTurn, SILENT_TURN_MS);
        const answered = (): void => clearTimeout(silence);
        const made = signal.aborted ? Promise.reject(signal.reason) : attempt(answered);
        void made.then(resolve, reject).then(answered).then(endTurn);
      };
      void this.turns(() => new Promise<void>(turn));
    });
  }
}

async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  await delay(milliseconds, undefined, { signal }).catch(() => signal.throwIfAborted());
}

function explained(error: DialError, tries: number): DialError {
  if (error.failure !== 'dropped') return error;
  return new DialError(
    `${error.message} (${tries} tries; an sshd does this past its MaxStartups, or under PerSourcePenalties after failed logins)`,
    error.failure,
  );
}
