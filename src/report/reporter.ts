import type { RunEvent } from '../engine/events.js';

/** Something that follows a run. */
export interface Reporter {
  report(event: RunEvent): void;
  /** A promise while its reader is far behind. */
  drained?(): Promise<void> | undefined;
  /** Called once after the last event, however the run ended. */
  close?(ending: Ending): Promise<void> | void;
}

/** How a command ended. */
export interface Ending {
  readonly exitCode: number;
  /** The error that ended it, as it is printed. */
  readonly error?: string | undefined;
}

/** Where text for the operator goes. Each piece is whole lines. */
export interface Printer {
  out(text: string): void;
  err(text: string): void;
}

/** The exit code when no host failed, and the run found what the operator asked it to look for. */
export const FOUND = 10;
