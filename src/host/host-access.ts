import type { CommandOptions, HostWriter, CommandResult } from './access.js';
import type { EditLock } from './edit-lock.js';
import { runWithPayload } from './payload/run-with-payload.js';
import { scriptOf, type Command, type Script } from './script.js';
import {
  buildRequest,
  resultAt,
  type Environment,
  type OutputListener,
  type Request,
  type RequestContext,
  type Send,
} from './shell/request.js';
import type { Rider, Session, Work } from './shell/session.js';

export type { Rider } from './shell/session.js';

export interface AccessOptions {
  /** The task's `environment`. */
  readonly environment?: Environment | undefined;
  /** Kills the running command, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
  /** Hears the user's own commands as they print. */
  readonly onOutput?: OutputListener | undefined;
  readonly onRoundTrip?: (() => void) | undefined;
  /** Asked before each round trip for the scripts that go in front of it. */
  readonly riders?: (() => readonly Rider[]) | undefined;
  /** The same for a script whose outcome nobody waits for. */
  readonly aside?: (() => Script | undefined) | undefined;
}

export interface HostSide {
  session(): Session;
  /** Called before a program runs, which may remove or change an account. */
  releaseAccounts(): Promise<void>;
  reset(): void;
  editLock(path: string): EditLock;
}

interface Batch {
  readonly requests: Request[];
  readonly results: Promise<CommandResult[]>;
}

/** One task's way to its host. */
export class HostAccess implements HostWriter {
  private batch: Batch | undefined;
  private hasStarted = false;

  constructor(
    private readonly host: HostSide,
    private readonly options: AccessOptions,
  ) {}

  async query(command: Command, options: CommandOptions = {}): Promise<CommandResult> {
    const context = { kind: 'query', environment: this.options.environment } as const;
    if (options.payload) return this.deliver(workOf(command, options, context), true);
    const request = buildRequest(command, options, context);
    if (request.feed || request.sink) return this.deliver(sending(request), false);
    const { requests, results } = (this.batch ??= this.startBatch());
    return resultAt(requests.push(request) - 1, await results);
  }

  async run(command: Command, options: CommandOptions = {}): Promise<CommandResult> {
    const { environment, onOutput } = this.options;
    const work = workOf(command, options, { kind: 'run', environment, onOutput });
    const signals = [this.options.signal, options.signal].filter((signal) => signal !== undefined);
    if (!options.leavesNothing) await this.host.releaseAccounts();
    return this.deliver(work, false, signals.length > 1 ? AbortSignal.any(signals) : signals[0]);
  }

  async disconnect(): Promise<void> {
    this.host.reset();
  }

  editLock(path: string): EditLock {
    return this.host.editLock(path);
  }

  private startBatch(): Batch {
    const requests: Request[] = [];
    const results = new Promise((resolve) => setImmediate(resolve)).then(() => {
      this.batch = undefined;
      return this.deliver(({ send }) => send(requests), true);
    });
    return { requests, results };
  }

  private deliver<Result>(work: Work<Result>, repeatable: boolean, signal = this.options.signal): Promise<Result> {
    const { onRoundTrip, riders, aside } = this.options;
    // The first is counted here, so that it counts once if a new shell must take over.
    onRoundTrip?.();
    const counted: Work<Result> = (shell) => {
      let sent = 0;
      const send: Send = (requests) => {
        if (sent++ > 0) onRoundTrip?.();
        return shell.send(requests);
      };
      return work({ ...shell, send });
    };
    const startsTask = !this.hasStarted;
    this.hasStarted = true;
    return this.host
      .session()
      .deliver(counted, { repeatable, startsTask, signal, riders: riders?.() ?? [], aside: aside?.() });
  }
}

function workOf(command: Command, options: CommandOptions, context: RequestContext): Work<CommandResult> {
  const { payload } = options;
  if (payload === undefined) return sending(buildRequest(command, options, context));
  return (shell) => runWithPayload(shell, scriptOf(command), { ...options, payload }, context);
}

function sending(request: Request): Work<CommandResult> {
  return async ({ send }) => resultAt(0, await send([request]));
}
