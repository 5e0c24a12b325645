import { sharedList } from '../../vars/magic.js';
import type { Run } from '../run.js';
import type { HostLists } from '../../vars/play-magic.js';

/** Which hosts of a play are still in it. */
export class PlayHosts implements HostLists {
  private batch: readonly string[] = [];
  private readonly gone: Set<string>;
  private readonly dropped = new Set<string>();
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

  inBatch({ hasFailed }: { readonly hasFailed: boolean }): string[] {
    return this.batch.filter((host) => this.run.failedHosts.has(host) === hasFailed);
  }

  remove(host: string): void {
    this.gone.add(host);
    this.cachedActive = this.cachedBatch = undefined;
  }

  /** For a host that a refreshed inventory no longer has in the play. */
  drop(host: string): void {
    this.dropped.add(host);
    this.remove(host);
  }

  isDropped(host: string): boolean {
    return this.dropped.has(host);
  }

  /** Failed or unreachable, in this play or an earlier one. */
  isLost(host: string): boolean {
    return this.run.failedHosts.has(host) || this.run.unreachableHosts.has(host);
  }
}
