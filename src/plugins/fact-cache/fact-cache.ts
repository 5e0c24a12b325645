import { UserError } from '../../errors/user-error.js';
import type { Dict } from '../../values/value.js';

/** Where facts lie between runs. */
export interface FactStore {
  /** Throws if it cannot be used. `hosts` are those that will be read. */
  prepare(hosts: readonly string[], signal: AbortSignal | undefined): Promise<void>;
  read(host: string): Dict | undefined;
  /** Without facts, the host is removed. */
  write(host: string, facts: Dict | undefined): Promise<void>;
}

/** A run's view of a store. Each host is read once, and no task waits for a write. */
export class CachedFacts {
  private readonly known = new Map<string, Dict | undefined>();
  private readonly unwritten = new Set<string>();
  private writing: Promise<void> | undefined;

  constructor(
    readonly store: FactStore,
    private readonly warn: (message: string) => void,
  ) {}

  load(host: string): Dict | undefined {
    if (!this.known.has(host)) this.known.set(host, this.store.read(host));
    return this.known.get(host);
  }

  save(host: string, facts: Dict): void {
    this.put(host, new Map([...(this.load(host) ?? []), ...facts]));
  }

  clear(host: string): void {
    this.put(host, undefined);
  }

  /** Settles when all is written. */
  async written(): Promise<void> {
    await this.writing;
  }

  private put(host: string, facts: Dict | undefined): void {
    this.known.set(host, facts);
    this.unwritten.add(host);
    this.writing ??= this.writeAll();
  }

  private async writeAll(): Promise<void> {
    // A set's iterator also visits what is added while it waits.
    for (const host of this.unwritten) {
      this.unwritten.delete(host);
      await this.store.write(host, this.known.get(host)).catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error;
        this.warn(`facts were not cached: ${error.message}`);
      });
    }
    this.writing = undefined;
  }
}
