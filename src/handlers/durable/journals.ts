import { UserError } from '../../errors/user-error.js';
import { UnreachableError } from '../../host/errors.js';
import type { Rider } from '../../host/pool.js';
import type { Destination, RunContext } from '../contract.js';
import { Journal, type Debt } from './journal.js';

/** The journals of a run, and which of them each inventory host has come to. */
export class Journals {
  private readonly byKey = new Map<string, Journal>();
  private readonly byHost = new Map<string, Set<Journal>>();
  /** The hosts that are that journal's machine, and do not only delegate to it. */
  private readonly residents = new Map<Journal, Set<string>>();
  private readonly logins = new Set<string>();
  private readonly removed = new Set<string>();

  constructor(private readonly run: RunContext) {}

  /** Each play reads them anew, when it first acts there. */
  startPlay(): void {
    for (const journal of this.byKey.values()) journal.startPlay();
  }

  at(host: string, destination: Destination): Journal {
    const key = keyOf(destination);
    const journal = this.byKey.get(key) ?? new Journal(this.run, destination, this.removed);
    this.byKey.set(key, journal);
    journal.destination = destination;
    this.byHost.set(host, (this.byHost.get(host) ?? new Set<Journal>()).add(journal));
    if (!destination.isDelegated)
      this.residents.set(journal, (this.residents.get(journal) ?? new Set<string>()).add(host));
    return journal;
  }

  /** A task is about to send a request there. */
  readAlong(host: string, destination: Destination): Rider[] {
    this.logins.add(keyOf(asLoginUser(destination)));
    return this.at(host, destination).readAlong();
  }

  /** Whether going there takes no login and no `become` but those that the run's tasks have made. */
  isAtHand(destination: Destination): boolean {
    const { connection, become } = destination.target;
    const key = keyOf(destination);
    return become ? this.byKey.get(key)?.wasRead === true : connection === 'local' || this.logins.has(key);
  }

  /**
   * Where a task's records go. The login user keeps those of a `become` user who cannot, and is asked in any case, since
   * that may have been so in an earlier run. With `isHasty`, root and the login user are not waited for.
   */
  async keeperOf(host: string, destination: Destination, { isHasty = false } = {}): Promise<Journal> {
    const { become } = destination.target;
    const own = this.at(host, destination);
    const isRoot = become?.user === 'root';
    if (isHasty && !own.isCurrent && (become === undefined || isRoot)) return own;
    await own.read();
    if (become === undefined || (isRoot && own.isWritable)) return own;
    const login = this.at(host, asLoginUser(destination));
    await login.read();
    return own.isWritable || !login.isWritable ? own : login;
  }

  of(host: string): Journal[] {
    return [...(this.byHost.get(host) ?? [])];
  }

  get hosts(): string[] {
    return [...this.byHost.keys()];
  }

  residentsOf(journal: Journal): string[] {
    return [...(this.residents.get(journal) ?? [])];
  }

  owedTo(host: string): Debt[] {
    return outstanding(this.of(host).flatMap((journal) => journal.debtsOf(host)));
  }

  /** What is owed where the host acts, under a name that the inventory does not have. */
  orphansNear(host: string): Debt[] {
    const inJournal = (journal: Journal): Debt[] =>
      journal.hosts
        .filter((name) => !this.byHost.has(name) && !this.run.isInInventory(name))
        .flatMap((name) => journal.debtsOf(name));
    return outstanding(this.of(host).flatMap(inJournal));
  }
}

/** Gives back what went wrong on a host, and throws anything else. */
export function hostFault(error: unknown): UserError | UnreachableError {
  if (error instanceof UserError || error instanceof UnreachableError) return error;
  throw error;
}

function outstanding(debts: readonly Debt[]): Debt[] {
  const owed = debts.filter(({ journal, record }) => !journal.hasBootedSince(record.boot));
  if (owed.length < 2) return owed;
  // A file that two journals show counts once, and as taken if either says so.
  const ranked = owed.toSorted((left, right) => Number(left.isTaken) - Number(right.isTaken));
  return [...new Map(ranked.map((debt) => [debt.file, debt])).values()];
}

function keyOf({ target, stateDir = '' }: Destination): string {
  return `${target.machineKey}\0${target.userKey}\0${stateDir instanceof UserError ? '?' : stateDir}`;
}

function asLoginUser(destination: Destination): Destination {
  const { target } = destination;
  return target.become
    ? { ...destination, target: { ...target, become: undefined, userKey: target.user ?? '' } }
    : destination;
}
