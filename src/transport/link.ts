import type { Readable, Writable } from 'node:stream';

/** The three streams of one program on a host. */
export interface Channel {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Settles once the outputs have ended, with the reason if the link broke. It never rejects. */
  readonly closed: Promise<string | undefined>;
  /** Lets go of the streams at once. The program reads the end of its input. */
  destroy(): void;
}

/** A way to one machine as one user. It connects when first used, and again after a loss. */
export interface Link {
  /** Starts a shell. Any login shell may read the words, so they must need no quoting. */
  open(words: readonly string[]): Promise<Channel>;
  close(): void;
}

/** The machine cannot be reached, or does not let us in. */
export class LinkError extends Error {}

/** The host took none of our credentials. */
export class LoginDenied extends LinkError {}

/** The person at the controller. */
export interface Operator {
  readonly say: (text: string, verbosity: number) => void;
  /** Gives `undefined` if there is no terminal. */
  readonly prompt?:
    ((question: string, options: { readonly echo: boolean }) => Promise<string | undefined>) | undefined;
}

/** Where the run's own programs start, and with what. Under the library these need not be the process's. */
export interface Controller {
  readonly cwd: string;
  readonly env: Readonly<NodeJS.ProcessEnv>;
}

/** A failed system call of the controller as a `LinkError`, naming the limit if one was reached. */
export function systemFault(error: Error, action: string): LinkError {
  return new LinkError(`cannot ${action}: ${limitReached(error) ?? error.message}`);
}

export function limitReached(error: Error): string | undefined {
  return 'code' in error ? LIMIT_BY_CODE[String(error.code)] : undefined;
}

const LIMIT_BY_CODE: Readonly<Record<string, string>> = {
  EMFILE: 'the controller has reached its limit of open files; raise "ulimit -n", or run fewer hosts with --limit',
  ENFILE: 'the controller has reached the limit of open files of its system; raise fs.file-max',
  EAGAIN: 'the controller has reached its limit of processes; raise "ulimit -u", or lower --forks',
};
