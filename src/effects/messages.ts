import type { MessagePort } from 'node:worker_threads';

export interface ThreadData {
  readonly port: MessagePort;
  readonly bell: Int32Array;
}

/** Without a job, it cancels the one with that id. */
export interface Request {
  readonly id: number;
  readonly job?: string;
  readonly input?: unknown;
}

export type Reply = { readonly id: number } & (
  | { readonly value: unknown }
  | { readonly message: string; readonly hint?: string | undefined; readonly isUserError: boolean }
);

/** A function that a worker thread runs. Its input and result are copied, so they are plain data. */
export type Job = (input: never, signal: AbortSignal) => unknown;
