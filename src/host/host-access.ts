import type { CommandOptions, HostWriter, CommandResult } from './access.js';
import type { EditLock } from './edit-lock.js';
import { buildRequest, type Environment, type OutputListener, type Request } from './shell/request.js';
import type { Command } from './script.js';
import type { Rider, Session } from './shell/session.js';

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
}

export interface HostSide {
  session(use: { readonly changing: boolean }): Session;
  reset(): void;
  editLock(path: string): EditLock;
}

interface Batch {
  readonly requests: Request[];
  readonly outcomes: Promise<CommandResult[]>;
}

/** One task's way to its host. */
export class HostAccess implements HostWriter {
  private batch: Batch | undefined;

  constructor(
    private readonly host: HostSide,
    private readonly options: AccessOptions,
  ) {}

  async query(command: Command, options: CommandOptions = {}): Promise<CommandResult> {
    const request = buildRequest(command, options, { kind: 'query', environment: this.options.environment });
    if (request.feed || request.sink) return outcomeAt(0, this.deliver([request], false));
    const { requests, outcomes } = (this.batch ??= this.startBatch());
    return outcomeAt(requests.push(request) - 1, outcomes);
  }

  async run(command: Command, options: CommandOptions = {}): Promise<CommandResult> {
    const { environment, onOutput } = this.options;
    const request = buildRequest(command, options, { kind: 'run', environment, onOutput });
    const signals = [this.options.signal, options.signal].filter((signal) => signal !== undefined);
    return outcomeAt(0, this.deliver([request], false, signals.length > 1 ? AbortSignal.any(signals) : signals[0]));
  }

  async disconnect(): Promise<void> {
    this.host.reset();
  }

  editLock(path: string): EditLock {
    return this.host.editLock(path);
  }

  private startBatch(): Batch {
    const requests: Request[] = [];
    const outcomes = new Promise((resolve) => setImmediate(resolve)).then(() => {
      this.batch = undefined;
      return this.deliver(requests, true);
    });
    return { requests, outcomes };
  }

  private deliver(
    requests: readonly Request[],
    repeatable: boolean,
    signal = this.options.signal,
  ): Promise<CommandResult[]> {
    this.options.onRoundTrip?.();
    const session = this.host.session({ changing: !repeatable });
    return session.deliver(requests, { repeatable, signal, riders: this.options.riders?.() ?? [] });
  }
}

async function outcomeAt(index: number, outcomes: Promise<CommandResult[]>): Promise<CommandResult> {
  const outcome = (await outcomes)[index];
  if (outcome === undefined) throw new Error('a request got no outcome');
  return outcome;
}
