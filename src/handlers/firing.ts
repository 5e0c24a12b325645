import type { IncludeEntry } from './contract.js';
import type { Debt } from './durable/journal.js';

/** A task that changed a host, or counts as having done so. */
export interface Change {
  readonly includes: readonly IncludeEntry[];
  /** What its subscribers are owed, under `durable_handlers`. */
  readonly debts: readonly Debt[];
  /** It changed in an earlier run, and fires only the subscribers that are still owed. */
  readonly isEarlier: boolean;
}

/** Which tasks have changed a host in this play, by name, for `subscribe`. */
export class ChangeLog {
  private readonly changesByName = new Map<string, Change[]>();

  get debts(): Debt[] {
    return [...this.changesByName.values()].flat().flatMap(({ debts }) => debts);
  }

  note(name: string, change: Change): void {
    const changes = this.changesByName.get(name);
    if (changes) changes.push(change);
    else this.changesByName.set(name, [change]);
  }

  /** The debts that a subscriber is owed, if any of its sources fire it. `digest` is asked for only if debts exist. */
  firing(sources: readonly string[], includes: readonly IncludeEntry[], digest: () => string): Debt[] | undefined {
    const owed = ({ debts }: Change): Debt[] => debts.filter(({ record }) => record.owed.digest === digest());
    const firing = sources
      .flatMap((name) => this.changesByName.get(name) ?? [])
      .filter(
        (change) => !tookAnotherItem(change.includes, includes) && (!change.isEarlier || owed(change).length > 0),
      );
    return firing.length > 0 ? firing.flatMap(owed) : undefined;
  }
}

/** In an include that loops, a change for one item does not fire the subscriber for the next. */
function tookAnotherItem(left: readonly IncludeEntry[], right: readonly IncludeEntry[]): boolean {
  const depth = left.findIndex((entered, at) => entered !== right[at]);
  return depth >= 0 && left[depth]?.task === right[depth]?.task;
}
