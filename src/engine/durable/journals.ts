import { UserError } from '../../errors/user-error.js';
import { Journal, type Debt } from '../../handlers/journal/journal.js';
import { UnreachableError } from '../../host/errors.js';
import { toText } from '../../values/print.js';
import type { TaskView } from '../task/view.js';

interface HostJournals {
  /** By machine, user and `conn3x_state_dir`. */
  readonly opening: Map<string, Promise<Journal>>;
  readonly failed: Set<string>;
  readonly opened: Set<Journal>;
}

/** The journals that a run has read. Each play reads them anew, when it first needs them. */
export class Journals {
  private readonly byHost = new Map<string, HostJournals>();
  /** The last reading of each folder, by host, machine and path. */
  private readonly latest = new Map<string, Journal>();
  private readonly claimed = new WeakSet<Debt>();

  startPlay(): void {
    this.byHost.clear();
  }

  /** The journal of the machine and user that the task acts as. */
  open(view: TaskView): Promise<Journal> {
    const { opening } = this.of(view.host);
    const key = keyOf(view);
    let journal = opening.get(key);
    if (journal === undefined) {
      opening.set(key, (journal = this.read(view)));
      journal.catch(() => opening.delete(key));
    }
    return journal;
  }

  /** For a task that does not depend on the journal. One that cannot be had is not asked for again, unless `retry`. */
  async openIfPossible(view: TaskView, { retry = false } = {}): Promise<Journal | undefined> {
    const { failed, opening } = this.of(view.host);
    let key = '';
    try {
      key = keyOf(view);
      return failed.has(key) && !opening.has(key) && !retry ? undefined : await this.open(view);
    } catch (error) {
      if (!(error instanceof UserError || error instanceof UnreachableError)) throw error;
      failed.add(key);
      const text = `<${view.host}> a journal was not read: ${error.message}`;
      view.batch.run.emit({ kind: 'message', text, verbosity: 1 });
      return undefined;
    }
  }

  openedFor(host: string): Journal[] {
    return [...this.of(host).opened];
  }

  /** Debts that no run is seeing to, this one included. */
  raisable(host: string): Debt[] {
    return this.openedFor(host).flatMap(({ debts }) => debts.filter((debt) => !debt.isOpen && !this.claimed.has(debt)));
  }

  claim(debts: readonly Debt[]): void {
    for (const debt of debts) this.claimed.add(debt);
  }

  get all(): Journal[] {
    return [...this.latest.values()];
  }

  get owed(): Debt[] {
    return this.all.flatMap(({ debts }) => debts);
  }

  private of(host: string): HostJournals {
    let journals = this.byHost.get(host);
    if (journals === undefined) {
      this.byHost.set(host, (journals = { opening: new Map(), failed: new Set(), opened: new Set() }));
    }
    return journals;
  }

  private async read(view: TaskView): Promise<Journal> {
    const { pool, abort, options, services } = view.batch.run;
    const { host } = view;
    const target = view.target();
    const place = { host, machine: target.machineKey, folder: stateFolderOf(view), run: pool.token };
    const journal = await Journal.open(pool.access(target, { signal: abort }), place);

    // The login user and a `become` user can be one and the same.
    const location = JSON.stringify([host, journal.machine, journal.folder]);
    const { opened } = this.of(host);
    const twin = this.latest.get(location);
    if (twin && opened.has(twin)) return twin;
    this.latest.set(location, journal);
    opened.add(journal);
    if (journal.fault) services.warn(journal.fault.message);
    if (!options.check) await journal.strike(journal.paidByBoot);
    return journal;
  }
}

function keyOf(view: TaskView): string {
  const { machineKey, userKey } = view.target();
  return `${machineKey}\0${userKey}\0${stateFolderOf(view) ?? ''}`;
}

function stateFolderOf(view: TaskView): string | undefined {
  const folder = view.machineVariable('conn3x_state_dir') ?? null;
  return folder === null ? undefined : toText(folder);
}
