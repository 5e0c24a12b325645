import { CONTROLLER_KEY, type Target } from '../host/target.js';

/** Counts what the run does to each machine, so that an inspection made ahead is known to be still true. */
export class MachineChanges {
  private readonly counts = new Map<string, number>();

  /** Gives a function that tells whether nothing has run since on the machine, or on the controller with its sources. */
  watch({ machineKey }: Target): () => boolean {
    const [count, onController] = [this.counts.get(machineKey), this.counts.get(CONTROLLER_KEY)];
    return () => this.counts.get(machineKey) === count && this.counts.get(CONTROLLER_KEY) === onController;
  }

  /** Gives the function to call when the change has ended. */
  beginChange({ machineKey }: Target): () => void {
    const count = (): void => void this.counts.set(machineKey, (this.counts.get(machineKey) ?? 0) + 1);
    count();
    return count;
  }
}
