import type { Readable, Writable } from 'node:stream';
import type { EditLock } from './edit-lock.js';
import type { Payload, ServerCall } from './payload/payload.js';
import type { Command } from './script.js';

export interface CommandOptions {
  /** If the link drops part-way, the command is ended before it reads the end of its input. The default is empty. */
  readonly stdin?: Buffer | string | Readable | undefined;
  /** Streams the output here instead of keeping it in the result. The caller ends the stream. */
  readonly stdout?: Writable | undefined;
  readonly cwd?: string | undefined;
  /** Set on top of the task's `environment`, and never through `argv`. */
  readonly environment?: Readonly<Record<string, string>> | undefined;
  /** Keeps the login's locale, for the user's own commands. Ours run under `LC_ALL=C`, since we read their output. */
  readonly usersCommand?: boolean | undefined;
  /** For `run`: the command starts nothing that outlives it and changes no account, so it is run as cheaply as a query. */
  readonly leavesNothing?: boolean | undefined;
  /** With `usersCommand`: its output is for us to read, and is not shown as it comes. */
  readonly unheard?: boolean | undefined;
  /** For `run`: kills the command, as the task's own signal does. */
  readonly signal?: AbortSignal | undefined;
  /** Paths on the host to remove when the shell ends, however the run does. */
  readonly temporary?: readonly string[] | undefined;
  readonly payload?: Payload | undefined;
  /** With `payload`: tried first, in place of the command. */
  readonly server?: ServerCall | undefined;
}

/** How a command ended. An exit code other than 0 is not an error at this level. */
export interface CommandResult {
  readonly code: number;
  /** The signal that ended a command started with `run`. `code` is then 128 more than it. */
  readonly signal?: number | undefined;
  readonly stdout: Buffer;
  readonly stderr: Buffer;
}

/** Looks at a host. It connects when first used, and throws `UnreachableError` if it cannot. */
export interface HostReader {
  /**
   * Runs a command that changes nothing and leaves nothing running. Queries made before the next turn of the
   * event loop travel together, so `Promise.all` over several costs one round trip.
   */
  query(command: Command, options?: CommandOptions): Promise<CommandResult>;
}

export interface HostWriter extends HostReader {
  /** Runs a command with input and outputs of its own, so that a daemon which it leaves behind disturbs nothing. */
  run(command: Command, options?: CommandOptions): Promise<CommandResult>;
  /** Drops the login and every `become` shell above it. The next command connects again. */
  disconnect(): Promise<void>;
  editLock(path: string): EditLock;
}
