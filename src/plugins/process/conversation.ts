import type { UserError } from '../../errors/user-error.js';

/** What Python raised. */
export interface Fault {
  readonly message: string;
  readonly isUndefined?: boolean;
  readonly isUnreachable?: boolean;
  readonly place?: readonly [path: string, line: number | null] | null;
  readonly traceback?: string;
}

export interface Question {
  readonly about: string;
}

export type Reply = { readonly answer: unknown } | { readonly error: string; readonly isUnreachable?: boolean };

/** A worker's next word. Any but a question ends the conversation. */
export type Message =
  | { readonly kind: 'question'; readonly body: Question }
  | { readonly kind: 'done'; readonly body: unknown }
  | { readonly kind: 'failed'; readonly body: Fault }
  /** The worker has gone, with this exit code, or the negative number of a signal. */
  | { readonly kind: 'ended'; readonly body: number }
  /** The process as a whole is of no use. */
  | { readonly kind: 'broken'; readonly body: UserError };

export type Stream = 'stdout' | 'stderr';

/** What a conversation needs of the process. */
export interface Line {
  send(kind: 'answer' | 'cancel', body: Reply | null): void;
  blockUntil(isDone: () => boolean, milliseconds: number): void;
  /** Keeps Node running until the function that it returns is called. */
  hold(): () => void;
}

const KEPT_STDERR = 2000;

/** One request to a worker, with the questions that it asks on the way. Each side speaks in turn. */
export class Conversation {
  /** The end of what it printed there, which may say why it died. */
  stderr = '';
  private message: Message | undefined;
  private wake: (() => void) | undefined;

  constructor(
    readonly id: number,
    private readonly line: Line,
    private readonly onPrint: (stream: Stream, bytes: Buffer) => void,
  ) {}

  hear(message: Message): void {
    this.message = message;
    this.wake?.();
  }

  hearPrinted(stream: Stream, bytes: Buffer): void {
    if (stream === 'stderr') this.stderr = (this.stderr + bytes.toString()).slice(-KEPT_STDERR);
    this.onPrint(stream, bytes);
  }

  reply(reply: Reply): this {
    this.line.send('answer', reply);
    return this;
  }

  /** Ends the worker, and all that it has started. */
  cancel(): void {
    this.line.send('cancel', null);
  }

  /** The next message, if it comes in time. Nothing else runs meanwhile. */
  block(milliseconds: number): Message | undefined {
    this.line.blockUntil(() => this.message !== undefined, milliseconds);
    return this.take();
  }

  /** The next message. An aborted `signal` cancels the conversation. */
  async next(signal: AbortSignal | undefined): Promise<Message> {
    const wake = (): void => this.wake?.();
    const release = this.line.hold();
    signal?.addEventListener('abort', wake);
    try {
      for (;;) {
        if (signal?.aborted) this.cancel();
        signal?.throwIfAborted();
        const message = this.take();
        if (message !== undefined) return message;
        await new Promise<void>((resolve) => (this.wake = resolve));
      }
    } finally {
      signal?.removeEventListener('abort', wake);
      release();
    }
  }

  private take(): Message | undefined {
    const { message } = this;
    this.message = undefined;
    return message;
  }
}
