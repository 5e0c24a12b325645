import type { Target } from '../host/target.js';

/** Counts what the run does to each machine, so that an inspection made ahead is known to be still true. */
export class MachineChanges {
  private readonly counts = new Map<string, number>();
  private total = 0;

  /** Gives a function that tells whether nothing has run on the machine since. */
  watch({ machineKey }: Target): () => boolean {
    const count = this.counts.get(machineKey);
    return () => this.counts.get(machineKey) === count;
  }

  /** The same for all machines, since two addresses may be one machine or share a disk, and the controller has sources. */
  watchAll(): () => boolean {
    const { total } = this;
    return () => this.total === total;
  }

  /** Gives the function to call when the change has ended. */
  beginChange({ machineKey }: Target): () => void {
    const count = (): void => void this.counts.set(machineKey, ++this.total);
    count();
    return count;
  }
}
