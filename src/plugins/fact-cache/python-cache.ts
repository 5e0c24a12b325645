import { UserError } from '../../errors/user-error.js';
import type { Dict } from '../../values/value.js';
import type { Python, Request } from '../process/python.js';
import type { PluginSearch } from '../search.js';
import { decodeDict, encode, type Wire } from '../transit.js';
import type { FactStore } from './fact-cache.js';

/** A server that has gone must not keep the run from ending. */
const WRITE_MILLISECONDS = 30_000;

type Loaded = { readonly facts: readonly [host: string, facts: Wire][] } | { readonly absent: true };

/** A cache plugin, such as `community.general.redis`. It reads its own settings. */
export class PythonCache implements FactStore {
  private readonly loaded = new Map<string, Dict | undefined>();
  private isPrepared = false;
  private hasHung = false;

  constructor(
    private readonly name: string,
    private readonly python: Python,
    private readonly search: PluginSearch,
  ) {}

  async prepare(hosts: readonly string[], signal: AbortSignal | undefined): Promise<void> {
    if (!this.search.mayHave('cache', this.name)) throw this.search.absence('cache', this.name);
    this.keep(hosts, await this.python.talk(this.request('cache.load', { hosts }), { signal }));
    this.isPrepared = true;
  }

  read(host: string): Dict | undefined {
    // What runs no task, such as --check-compat, does not reach for the cache's server.
    if (this.isPrepared && !this.loaded.has(host))
      this.keep([host], this.python.block(this.request('cache.load', { hosts: [host] })));
    return this.loaded.get(host);
  }

  async write(host: string, facts: Dict | undefined): Promise<void> {
    const signal = AbortSignal.timeout(WRITE_MILLISECONDS);
    const request = this.request('cache.store', { facts: [[host, encode(facts ?? null)]] });
    try {
      if (!this.hasHung) await this.python.talk(request, { signal });
    } catch (error) {
      if (!signal.aborted) throw error;
      this.hasHung = true;
      throw new UserError(`${this.name} gave no answer within ${WRITE_MILLISECONDS / 1000} seconds`);
    }
  }

  private keep(hosts: readonly string[], outcome: Loaded): void {
    if ('absent' in outcome) throw this.search.absence('cache', this.name);
    for (const host of hosts) this.loaded.set(host, undefined);
    for (const [host, facts] of outcome.facts) this.loaded.set(host, decodeDict(facts));
  }

  private request(operation: Request['do'], details: object): Request {
    return { do: operation, kind: 'cache', name: this.name, ...details };
  }
}
