/** Events on their way to a reader that takes all that have gathered, deals with them, and asks again. */
export class EventQueue<Event> {
  private events: Event[] = [];
  private isEnded = false;
  private wakeReader: (() => void) | undefined;
  private caughtUp: { readonly promise: Promise<void>; readonly resolve: () => void } | undefined;

  push(event: Event): void {
    if (this.isEnded) return;
    this.events.push(event);
    this.wake();
  }

  /** Gives `null` after the last. */
  async take(): Promise<Event[] | null> {
    if (this.events.length === 0 && !this.isEnded) {
      this.release();
      await new Promise<void>((resolve) => (this.wakeReader = resolve));
    }
    return this.events.length > 0 ? this.events.splice(0) : null;
  }

  /** A promise until the reader has dealt with every event. */
  drained(): Promise<void> | undefined {
    if (this.wakeReader !== undefined || this.isEnded) return undefined;
    if (this.caughtUp === undefined) {
      let resolve = (): void => {};
      this.caughtUp = { promise: new Promise((done) => (resolve = done)), resolve };
    }
    return this.caughtUp.promise;
  }

  end(): void {
    this.isEnded = true;
    this.wake();
    this.release();
  }

  private wake(): void {
    this.wakeReader?.();
    this.wakeReader = undefined;
  }

  private release(): void {
    this.caughtUp?.resolve();
    this.caughtUp = undefined;
  }
}
