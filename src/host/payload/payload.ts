import type { Script } from '../script.js';

/** Files by their paths within a folder on the host. */
export type Files = ReadonlyMap<string, Buffer>;

/** Code that a script needs on the host. It is sent once to each shell, and found in the folder `$conn3x_files`. */
export interface Payload {
  readonly files: Files;
  /** Makes a private folder and prints its path. */
  readonly makeFolder: Script;
  /** How to write those of the files that the folder lacks. */
  unpack(files: Files): { readonly script: Script; readonly stdin: Buffer };
}

/**
 * A quicker way to the result of a script: a program that stays with the shell. It reads a request as one line, and
 * answers with two lines on descriptor 9: one when it takes the request, and then the exit code.
 */
export interface ServerCall {
  /** Starts the server. One that was started alike, and with the same environment, is used again. */
  readonly start: Script;
  readonly line: string;
}
