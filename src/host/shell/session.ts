import type { CommandResult } from '../access.js';
import { UnreachableError } from '../errors.js';
import type { Script } from '../script.js';
import { killCommands, killRelays, type Query } from './kill.js';
import { buildRequest, PING, preceded, type Request, type Send } from './request.js';
import { ShellLeft, type EndRelays, type Shell } from './shell.js';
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
  /** Goes after the riders, and gets no answer. */
  readonly aside?: Script | undefined;
  /** The work changes nothing and streams nothing, so it may be done twice. */
  readonly repeatable: boolean;
  /** A shell that is out of date leaves first. Within a task none may: the task may be editing sudoers. */
  readonly startsTask: boolean;
  readonly signal: AbortSignal | undefined;
}

/** A shell that is one caller's alone until its work is done. */
export interface LentShell extends Pick<Shell, 'uploads' | 'server'> {
  readonly send: Send;
}

export type Work<Result> = (shell: LentShell) => Promise<Result>;

/** One user on one machine: its shells, each with its uploads and its server. */
export class Session {
  private readonly supply: ShellSupply;
  private leaving: Promise<unknown> | undefined;

  constructor(startShell: (endRelays: EndRelays) => Promise<Shell>) {
    this.supply = new ShellSupply(() => startShell(({ pid }) => killRelays(pid, this.sideQuery())));
  }

  async deliver<Result>(work: Work<Result>, delivery: Delivery): Promise<Result> {
    try {
      return await this.deliverOnLiveShell(work, delivery);
    } catch (error) {
      for (const rider of delivery.riders) rider.reject(error);
      throw error;
    }
  }

  /** Ends the idle shells, and settles once their processes are gone. New ones start when they are wanted. */
  async leave(): Promise<void> {
    const leaving = this.supply.takeIdle().map(async (shell) => {
      await shell.leave(SIDE_QUERIES_MS);
      this.supply.release(shell);
    });
    if (leaving.length > 0) this.leaving = Promise.all([this.leaving, ...leaving]).then(() => undefined);
    await this.leaving;
  }

  /** Ends the idle shells now, and each busy one when its command has ended. */
  end(): void {
    this.supply.end();
  }

  /** Ends every shell now. */
  abandon(): void {
    this.supply.abandon();
  }

  private async deliverOnLiveShell<Result>(work: Work<Result>, delivery: Delivery): Promise<Result> {
    const { repeatable, signal } = delivery;
    const shell = await this.supply.acquire(signal);
    const rested = performance.now() - shell.heardAt > TRUSTED_MS;
    let mayRetry = repeatable || rested;
    try {
      // A command is never sent twice, so find out first whether the link still holds.
      if (rested && !repeatable) await this.exchange(shell, [PING], signal);
      mayRetry = repeatable;
      return await this.lend(shell, work, delivery);
    } catch (error) {
      if (!(error instanceof ShellLeft || (mayRetry && error instanceof UnreachableError))) throw error;
      this.supply.renew();
      return this.lend(await this.supply.acquire(signal), work, { ...delivery, startsTask: false });
    }
  }

  private async lend<Result>(
    shell: Shell,
    work: Work<Result>,
    { riders, aside, signal, startsTask }: Delivery,
  ): Promise<Result> {
    let inFront: Request[] | undefined = [...(startsTask ? shell.checks() : []), ...riders.map(riderRequest)];
    const send: Send = async (requests) => {
      const all = inFront ? [...inFront, ...preceded(aside, requests)] : requests;
      inFront = undefined;
      return (await this.exchange(shell, all, signal)).slice(all.length - requests.length);
    };
    try {
      return await work({ uploads: shell.uploads, server: shell.server, send });
    } finally {
      this.supply.release(shell);
    }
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

function riderRequest(rider: Rider): Request {
  return { onAnswer: (result) => rider.resolve(result), ...buildRequest(rider.script, {}, { kind: 'query' }) };
}
