import type { CommandResult } from '../access.js';
import { UnreachableError } from '../errors.js';
import type { Script } from '../script.js';
import { killCommands, killRelays, type Query } from './kill.js';
import { buildRequest, PING, type Request } from './request.js';
import type { EndRelays, Shell } from './shell.js';
import { ShellSupply } from './shell-supply.js';

// A link that has rested this long may have died unnoticed.
const TRUSTED_MS = 2000;
const SIDE_QUERIES_MS = 15_000;

/** A script that shares the round trip of other requests, and ends before they start. It may be sent twice. */
export interface Rider {
  readonly script: Script;
  resolve(result: CommandResult): void;
  reject(reason: unknown): void;
}

export interface Delivery {
  readonly riders: readonly Rider[];
  /** The requests change nothing and stream nothing, so they may be sent twice. */
  readonly repeatable: boolean;
  readonly signal: AbortSignal | undefined;
}

/** Tells, by queries, whether shells that are running still are what new ones would be. */
export type Freshness = (query: Query) => Promise<boolean>;

/** Runs requests as one user of one machine. */
export class Session {
  private readonly supply: ShellSupply;
  private doubted: Freshness | undefined;

  constructor(startShell: (endRelays: EndRelays) => Promise<Shell>) {
    this.supply = new ShellSupply(() => startShell(({ pid }) => killRelays(pid, this.sideQuery())));
  }

  async deliver(requests: readonly Request[], delivery: Delivery): Promise<CommandResult[]> {
    const { riders } = delivery;
    try {
      const inFront = riders.map((rider) => ({
        ...buildRequest(rider.script, {}, { kind: 'query' }),
        onAnswer: (result: CommandResult) => rider.resolve(result),
      }));
      return (await this.send([...inFront, ...requests], delivery)).slice(riders.length);
    } catch (error) {
      for (const rider of riders) rider.reject(error);
      throw error;
    }
  }

  private async send(requests: readonly Request[], { repeatable, signal }: Delivery): Promise<CommandResult[]> {
    if (this.doubted) await this.renewUnless(this.doubted);
    const shell = await this.supply.acquire(signal);
    const rested = performance.now() - shell.heardAt > TRUSTED_MS;
    let mayRetry = repeatable || rested;
    try {
      // A command is never sent twice, so find out first whether the link still holds.
      if (rested && !repeatable) await this.exchange(shell, [PING], signal);
      mayRetry = repeatable;
      return await this.exchangeAndRelease(shell, requests, signal);
    } catch (error) {
      if (!mayRetry || !(error instanceof UnreachableError)) throw error;
      this.supply.renew();
      return this.exchangeAndRelease(await this.supply.acquire(signal), requests, signal);
    }
  }

  /** Has the shells tested before the next request. */
  doubt(isFresh: Freshness): void {
    if (!this.supply.isEmpty) this.doubted = isFresh;
  }

  /** Ends the idle shells now, and each busy one when its command has ended. */
  end(): void {
    this.supply.end();
  }

  /** Ends every shell now. */
  abandon(): void {
    this.supply.abandon();
  }

  private async renewUnless(isFresh: Freshness): Promise<void> {
    if (!(await isFresh(this.sideQuery()).catch(() => false))) this.supply.renew();
    this.doubted = undefined;
  }

  private async exchangeAndRelease(
    shell: Shell,
    requests: readonly Request[],
    signal?: AbortSignal,
  ): Promise<CommandResult[]> {
    const outcomes = await this.exchange(shell, requests, signal);
    this.supply.release(shell);
    return outcomes;
  }

  private async exchange(shell: Shell, requests: readonly Request[], signal?: AbortSignal): Promise<CommandResult[]> {
    const abort = (): void => shell.end(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    try {
      return await Promise.all(shell.send(requests));
    } catch (error) {
      this.supply.discard(shell, error);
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

  /** The session's own queries, which may run beside a busy shell. Together they get a few seconds. */
  private sideQuery(): Query {
    const deadline = AbortSignal.timeout(SIDE_QUERIES_MS);
    return async (script) => {
      const shell = await this.supply.acquire(deadline);
      const abort = (): void => shell.end(deadline.reason);
      deadline.addEventListener('abort', abort);
      try {
        return await shell.ask(buildRequest(script, {}, { kind: 'query' }));
      } finally {
        deadline.removeEventListener('abort', abort);
        this.supply.release(shell);
      }
    };
  }
}
