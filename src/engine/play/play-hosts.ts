import { sharedList } from '../../vars/magic.js';
import type { Run } from '../run.js';
import type { HostLists } from '../../vars/play-magic.js';

/** Which hosts of a play are still in it. */
export class PlayHosts implements HostLists {
  private batch: readonly string[] = [];
  private readonly gone: Set<string>;
  private cachedActive: string[] | undefined;
  private cachedBatch: string[] | undefined;

  constructor(
    readonly all: string[],
    private readonly run: Pick<Run, 'failedHosts' | 'unreachableHosts'>,
  ) {
    this.gone = new Set([...run.failedHosts, ...run.unreachableHosts]);
  }

  startBatch(hosts: readonly string[]): void {
    this.batch = hosts;
    this.cachedBatch = undefined;
  }

  active(): string[] {
    return (this.cachedActive ??= sharedList(this.all.filter((host) => !this.gone.has(host))));
  }

  activeInBatch(): string[] {
    return (this.cachedBatch ??= sharedList(this.batch.filter((host) => !this.gone.has(host))));
  }

  remove(host: string): void {
    this.gone.add(host);
    this.cachedActive = this.cachedBatch = undefined;
  }

  /** Failed or unreachable, in this play or an earlier one. */
  isLost(host: string): boolean {
    return this.run.failedHosts.has(host) || this.run.unreachableHosts.has(host);
  }
}
