import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../errors/user-error.js';
import type { HostWriter } from '../../host/access.js';
import { BOOT_MARK } from '../../host/boot-mark.js';
import { stdoutText, succeeded } from '../../host/command-result.js';
import { fileName, filePrefix, formatRecord, parseRecord, type DebtRecord, type JournalRecord } from './records.js';
import { listingScript, parseListing, updateScript, type Listing } from './scripts.js';

// The shells of a run that has just ended outlive it by a moment, and must not keep its retry from paying its debts.
const SHELL_EXIT_MS = 300;

export interface Debt {
  readonly journal: Journal;
  readonly file: string;
  readonly record: DebtRecord;
  /** Another run wrote it and is still at work on the machine. */
  readonly isOpen: boolean;
}

export type DebtTerms = Omit<DebtRecord, 'kind' | 'run'>;

type Note = Exclude<JournalRecord, DebtRecord>;

export interface JournalPlace {
  /** The inventory host. */
  readonly host: string;
  readonly machine: string;
  /** `conn3x_state_dir`. */
  readonly folder: string | undefined;
  /** This run's id, which its shells carry. */
  readonly run: string;
}

/** The records that one user of one machine keeps for one inventory host. Each method costs at most one round trip. */
export class Journal {
  /** Files that cannot be read as records, with what is wrong. They are never overwritten. */
  readonly unreadable = new Map<string, string>();
  private readonly debtsByFile = new Map<string, Debt>();
  private readonly notes = new Map<string, Note>();

  static async open(access: HostWriter, place: JournalPlace): Promise<Journal> {
    const { host, folder } = place;
    if (folder !== undefined && !/^~?\//.test(folder)) throw new UserError('conn3x_state_dir must be an absolute path');
    const read = async (): Promise<Journal> => {
      const outcome = await access.query(listingScript(folder, filePrefix(host)));
      return new Journal(access, place, parseListing(stdoutText(succeeded(outcome, `reading the journal of ${host}`))));
    };
    const journal = await read();
    return journal.debts.some(({ isOpen }) => isOpen) ? sleep(SHELL_EXIT_MS).then(read) : journal;
  }

  private constructor(
    private readonly access: HostWriter,
    private readonly place: JournalPlace,
    private readonly listing: Listing,
  ) {
    for (const [file, text] of listing.files) {
      const record = parseRecord(file, text);
      if (typeof record === 'string') this.unreadable.set(file, record);
      else if (record.kind !== 'debt') this.notes.set(file, record);
      else this.addDebt(file, record, record.run !== place.run && listing.liveRuns.has(record.run));
    }
  }

  get host(): string {
    return this.place.host;
  }

  get machine(): string {
    return this.place.machine;
  }

  get folder(): string {
    return this.listing.folder;
  }

  get debts(): Debt[] {
    return [...this.debtsByFile.values()].filter(({ record }) => !this.hasBootedSince(record.boot));
  }

  /** Debts that a reboot paid, though its run did not live to see it. */
  get paidByBoot(): Debt[] {
    return [...this.debtsByFile.values()].filter(({ record }) => this.hasBootedSince(record.boot));
  }

  /** Why notifying tasks must not run, if a record cannot be read. */
  get fault(): UserError | undefined {
    if (this.unreadable.size === 0) return undefined;
    const faults = Array.from(this.unreadable, ([file, wrong]) => `${this.listing.folder}/${file} ${wrong}`);
    return new UserError(`the journal of ${this.host} cannot be read: ${faults.join('; ')}`, {
      hint: 'a handler may be owed there; see to it, and then run with --forget-owed',
    });
  }

  hasBootedSince(boot: string | undefined): boolean {
    return boot !== undefined && boot !== this.listing.boot;
  }

  /** Asked afresh, since the play may have rebooted the machine. */
  async currentBoot(): Promise<string> {
    return stdoutText(succeeded(await this.access.query(BOOT_MARK), 'reading the boot id')).trim();
  }

  async owe(terms: readonly DebtTerms[]): Promise<Debt[]> {
    const { host, run } = this.place;
    const records = new Map(
      terms.map((term): [string, DebtRecord] => [
        fileName(host, 'debt', `${run}.${randomKey()}`),
        { kind: 'debt', run, ...term },
      ]),
    );
    await this.update(records, []);
    return Array.from(records, ([file, record]) => this.addDebt(file, record, false));
  }

  /** Notes that a reboot is about to pay these. */
  async markRebooting(debts: readonly Debt[]): Promise<void> {
    const boot = await this.currentBoot();
    await this.update(new Map(debts.map(({ file, record }) => [file, { ...record, boot }])), []);
  }

  async strike(debts: readonly Debt[]): Promise<void> {
    const files = debts.map(({ file }) => file).filter((file) => this.debtsByFile.has(file));
    await this.update(new Map(), files);
    for (const file of files) this.debtsByFile.delete(file);
  }

  async discardUnreadable(): Promise<void> {
    await this.update(new Map(), [...this.unreadable.keys()]);
    this.unreadable.clear();
  }

  note<Kind extends Note['kind']>(kind: Kind, key: string): Extract<Note, { kind: Kind }> | undefined {
    const note = this.notes.get(fileName(this.host, kind, key));
    const isWanted = (found: Note | undefined): found is Extract<Note, { kind: Kind }> => found?.kind === kind;
    return isWanted(note) ? note : undefined;
  }

  async writeNote(key: string, note: Note): Promise<void> {
    const file = fileName(this.host, note.kind, key);
    await this.update(new Map([[file, note]]), []);
    this.notes.set(file, note);
  }

  private addDebt(file: string, record: DebtRecord, isOpen: boolean): Debt {
    const debt = { journal: this, file, record, isOpen };
    this.debtsByFile.set(file, debt);
    return debt;
  }

  private async update(records: ReadonlyMap<string, JournalRecord>, remove: readonly string[]): Promise<void> {
    if (records.size === 0 && remove.length === 0) return;
    const { folder } = this.listing;
    const write = new Map(Array.from(records, ([file, record]) => [file, formatRecord(this.host, record)]));
    const draftOf = (file: string): string => `.${this.place.run}.${file}`;
    const temporary = Array.from(records.keys(), (file) => `${folder}/${draftOf(file)}`);
    const script = updateScript(folder, { write, remove }, draftOf);
    const outcome = await this.access.run(script, { leavesNothing: true, temporary });
    succeeded(outcome, `writing the journal of ${this.host} in ${folder}`);
  }
}

export function randomKey(): string {
  return randomBytes(8).toString('hex');
}
