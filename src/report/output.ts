import type { Writable } from 'node:stream';

/** Characters that may wait for a slow reader before the run is asked to wait too. */
const BACKLOG_LIMIT = 1024 * 1024;

/**
 * Text on its way to a stream. All that one turn of the event loop produces goes out in one write.
 * A reader that goes away loses the rest of the text and stops nothing.
 */
export class Output {
  private pending = '';
  private scheduled = false;
  private broken = false;
  private written: Promise<void> = Promise.resolve();

  constructor(
    private readonly stream: Writable,
    private readonly onBroken?: (error: Error) => void,
  ) {
    stream.on('error', (error) => this.giveUp(error));
  }

  write(text: string): void {
    this.pending += text;
    if (this.pending.length >= BACKLOG_LIMIT) this.flush();
    if (this.scheduled) return;
    this.scheduled = true;
    setImmediate(() => {
      this.scheduled = false;
      this.flush();
    });
  }

  /** Hands all text to the stream now. */
  flush(): void {
    const text = this.pending;
    this.pending = '';
    if (text === '' || this.broken) return;
    this.written = new Promise((resolve) => this.stream.write(text, (error) => resolve(this.giveUp(error))));
  }

  /** A promise while the reader is far behind. */
  drained(): Promise<void> | undefined {
    return this.stream.writableLength >= BACKLOG_LIMIT && !this.broken ? this.written : undefined;
  }

  /** Settles when the reader has been given everything, or has gone. */
  finished(): Promise<void> {
    this.flush();
    return this.written;
  }

  private giveUp(error: Error | null | undefined): void {
    if (!error || this.broken) return;
    this.broken = true;
    this.onBroken?.(error);
  }
}
