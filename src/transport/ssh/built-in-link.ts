import { LinkError, type Channel, type Link } from '../link.js';
import { BuiltInConnection, type SharedByLogins } from './built-in-connection.js';
import type { Call, Dialer } from './dialer.js';
import type { Profile } from './profile.js';

export { Keys } from './keys.js';

/** SSH in this process, through node-ssh. Shells share one connection as far as the host allows. */
export class BuiltInLink implements Link {
  private current: Promise<BuiltInConnection> | undefined;
  private opening = 0;
  private closed = false;

  constructor(
    private readonly profile: Profile,
    private readonly call: Call,
    private readonly shared: SharedByLogins & { readonly dialer: Dialer },
  ) {}

  async open(words: readonly string[]): Promise<Channel> {
    this.opening++;
    try {
      return await this.openOnAnyConnection(words);
    } finally {
      this.opening--;
      if (this.closed) this.close();
    }
  }

  /** Shells that are open, or being opened, keep the connection until they end. */
  close(): void {
    this.closed = true;
    if (this.opening > 0) return;
    this.current?.then(
      (connection) => connection.retire(),
      () => undefined,
    );
    this.current = undefined;
  }

  private async openOnAnyConnection(words: readonly string[]): Promise<Channel> {
    for (;;) {
      const fresh = this.current === undefined;
      const connecting = (this.current ??= this.connect());
      const connection = await connecting.catch((error: unknown) => {
        this.forget(connecting);
        throw error;
      });
      try {
        return await connection.open(`exec ${words.join(' ')}`);
      } catch (error) {
        // It was lost, or has reached MaxSessions. Either way the next shell needs a new one.
        this.forget(connecting);
        connection.retire();
        if (fresh || !(error instanceof LinkError)) throw error;
      }
    }
  }

  private forget(connecting: Promise<BuiltInConnection>): void {
    if (this.current === connecting) this.current = undefined;
  }

  private connect(): Promise<BuiltInConnection> {
    const { signal } = this.call;
    return this.shared.dialer.dial(this.call, async (answered) => {
      const connection = new BuiltInConnection(this.profile, this.shared);
      const giveUp = (): void => connection.retire();
      signal.addEventListener('abort', giveUp);
      try {
        await connection.logIn(answered);
        return connection;
      } finally {
        signal.removeEventListener('abort', giveUp);
      }
    });
  }
}
