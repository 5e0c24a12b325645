import type { Outcome } from './access.js';
import { UnreachableError } from './errors.js';
import { killCommands, killRelays, type Query } from './kill.js';
import { buildRequest, PING, type Request } from './request.js';
import type { EndRelays, Shell } from './shell.js';

// Most commands end sooner than a new shell would start.
const PATIENCE_MS = 15;
// A link that has rested this long may have died unnoticed.
const TRUSTED_MS = 2000;
const KILL_DEADLINE_MS = 5000;

interface Waiter {
  readonly resolve: (shell: Shell) => void;
  readonly reject: (reason: unknown) => void;
}

export interface Delivery {
  /** The requests change nothing and stream nothing, so they may be sent twice. */
  readonly repeatable: boolean;
  readonly signal: AbortSignal | undefined;
}

/** The shells of one user on one machine. There is one, unless hosts that share the machine keep it busy. */
export class Session {
  private readonly shells = new Set<Shell>();
  private readonly idle: Shell[] = [];
  private readonly waiters = new Set<Waiter>();
  private starting = 0;
  private ended: UnreachableError | undefined;

  constructor(private readonly startShell: (endRelays: EndRelays) => Promise<Shell>) {}

  /** Starts the first shell. A failure shows again when a command needs it. */
  prepare(): void {
    if (this.shells.size + this.starting === 0) this.grow();
  }

  async deliver(requests: readonly Request[], { repeatable, signal }: Delivery): Promise<Outcome[]> {
    const shell = await this.acquire(signal);
    const rested = performance.now() - shell.heardAt > TRUSTED_MS;
    let mayRetry = repeatable || rested;
    try {
      // A command is never sent twice, so find out first whether the link still holds.
      if (rested && !repeatable) await this.exchange(shell, [PING], signal);
      mayRetry = repeatable;
      return await this.exchangeAndRelease(shell, requests, signal);
    } catch (error) {
      if (!mayRetry || !(error instanceof UnreachableError)) throw error;
      for (const other of this.idle.splice(0)) this.discard(other, error);
      return this.exchangeAndRelease(await this.acquire(signal), requests, signal);
    }
  }

  /** Ends the idle shells now, and each busy one when its command has ended. */
  end(): void {
    this.ended = new UnreachableError('the connection was closed');
    for (const shell of this.idle.splice(0)) this.discard(shell, this.ended);
  }

  /** Ends every shell now. */
  abandon(): void {
    this.end();
    for (const shell of this.shells) this.discard(shell, this.ended);
    for (const waiter of this.waiters) waiter.reject(this.ended);
  }

  private async exchangeAndRelease(
    shell: Shell,
    requests: readonly Request[],
    signal?: AbortSignal,
  ): Promise<Outcome[]> {
    const outcomes = await this.exchange(shell, requests, signal);
    this.release(shell);
    return outcomes;
  }

  private async exchange(shell: Shell, requests: readonly Request[], signal?: AbortSignal): Promise<Outcome[]> {
    const abort = (): void => shell.end(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    try {
      return await Promise.all(shell.send(requests));
    } catch (error) {
      this.discard(shell, error);
      if (!(error instanceof UnreachableError)) await this.killCommandsOf(shell);
      throw error;
    } finally {
      signal?.removeEventListener('abort', abort);
    }
  }

  private async killCommandsOf({ pid }: Shell): Promise<void> {
    // The caller reports why the command was given up, which matters more than a link that has failed since.
    await killCommands(pid, this.sideQuery()).catch(() => undefined);
  }

  /** Queries beside a shell that is busy. Together they get a few seconds. */
  private sideQuery(): Query {
    const deadline = AbortSignal.timeout(KILL_DEADLINE_MS);
    return async (script) => {
      const shell = await this.acquire(deadline);
      const abort = (): void => shell.end(deadline.reason);
      deadline.addEventListener('abort', abort);
      try {
        return await shell.ask(buildRequest(script, {}, { kind: 'query' }));
      } finally {
        deadline.removeEventListener('abort', abort);
        this.release(shell);
      }
    };
  }

  private async acquire(signal: AbortSignal | undefined): Promise<Shell> {
    signal?.throwIfAborted();
    for (let shell = this.idle.pop(); shell; shell = this.idle.pop()) {
      if (shell.usable) return shell;
      this.shells.delete(shell);
    }
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
        this.waiters.delete(waiter);
      };
      const waiter: Waiter = {
        resolve: (shell) => (leave(), resolve(shell)),
        reject: (reason) => (leave(), reject(reason)),
      };
      const abort = (): void => waiter.reject(signal?.reason);
      const timer = setTimeout(() => this.growIfWanted(), PATIENCE_MS);
      signal?.addEventListener('abort', abort);
      this.waiters.add(waiter);
      this.prepare();
    });
  }

  private release(shell: Shell): void {
    const [waiter] = this.waiters;
    if (!shell.usable) this.discard(shell, undefined);
    else if (waiter) waiter.resolve(shell);
    else if (this.ended) this.discard(shell, this.ended);
    else this.idle.push(shell);
  }

  private discard(shell: Shell, reason: unknown): void {
    shell.end(reason);
    if (this.shells.delete(shell) && this.waiters.size > 0) this.prepare();
  }

  /** Until one shell has started, others would only repeat its failure, or its wrong password. */
  private growIfWanted(): void {
    if (this.shells.size > 0 && this.waiters.size > this.starting) this.grow();
  }

  private grow(): void {
    this.starting++;
    this.startShell(({ pid }) => killRelays(pid, this.sideQuery())).then(
      (shell) => {
        this.starting--;
        this.shells.add(shell);
        this.release(shell);
        if (this.shells.size === 1) for (const _ of this.waiters) setTimeout(() => this.growIfWanted(), PATIENCE_MS);
      },
      (error: unknown) => {
        // While another shell works, the waiters get their turn at it.
        if (--this.starting + this.shells.size === 0) for (const waiter of this.waiters) waiter.reject(error);
      },
    );
  }
}
