import type { Socket } from 'node:net';

export class Silence extends Error {}

// Counting ticks, and not time, keeps a controller that was busy or suspended from blaming the host.
const TICKS = 4;

/** Ends a socket that has received nothing for too long. */
export class Watchdog {
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly socket: Socket,
    private readonly excused: () => boolean,
  ) {
    socket.once('close', () => clearInterval(this.timer));
  }

  /** Replaces the bound. With 0 there is none. */
  allow(seconds: number, message: string): void {
    clearInterval(this.timer);
    if (seconds === 0 || this.socket.destroyed) return;
    let heard = this.socket.bytesRead;
    let quietTicks = 0;
    const tick = (): void => {
      quietTicks = this.socket.bytesRead > heard || this.excused() ? 0 : quietTicks + 1;
      heard = this.socket.bytesRead;
      if (quietTicks === TICKS) this.socket.destroy(new Silence(message));
    };
    this.timer = setInterval(tick, (seconds * 1000) / TICKS);
  }
}
