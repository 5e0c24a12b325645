import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt, orThrow } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import type { CommandResult, HostWriter } from '../../host/access.js';
import { BOOT_MARK } from '../../host/boot-mark.js';
import { stdoutText, succeeded } from '../../host/command-result.js';
import type { Rider } from '../../host/pool.js';
import type { Script } from '../../host/script.js';
import type { Destination, RunContext } from '../contract.js';
import type { Origin } from './identity.js';
import { fileName, filePrefix, formatRecord, parseRecord, type DebtRecord, type JournalRecord } from './records.js';
import { listingScript, parseListing, updateScript, type Listing } from './scripts.js';

// The shells of a run that has just ended outlive it by a moment, and must not keep its retry from its records.
const SHELL_EXIT_MS = 300;

/** The record of a handler or a subscriber that is owed. */
export interface Debt {
  readonly journal: Journal;
  readonly host: string;
  readonly file: string;
  record: DebtRecord;
  /** Another run wrote it and is still at work on the machine. */
  readonly isOpen: boolean;
  /** This run has queued it, or wrote it, so it does not queue it again. */
  isTaken: boolean;
  /** Items of its loop that this run did not come to. They stay owed when the rest is cleared. */
  itemsLeft?: readonly string[] | undefined;
  /** Why this run left it owed, and what would help. */
  left?: { readonly why: string; readonly remedy: 'retry' | 'notify' | 'none' } | undefined;
  /** This run came to where `--notify` could run its handler. */
  isInReach?: boolean;
}

/** The records of one notification. */
export interface Recorded {
  /** The task that first caused it. What its handlers notify in turn is written under the same. */
  readonly origin: Origin;
  readonly journal: Journal;
  debts: readonly Debt[];
}

/** A change to a journal, which the host makes in one request. */
export interface Update {
  readonly write?: readonly Debt[];
  readonly remove?: readonly Debt[];
}

type Note = Exclude<JournalRecord, DebtRecord>;

/** The state folder of one user of one machine. Inventory hosts that act there share it. */
export class Journal {
  /** Files that cannot be read as records, with what is wrong. They are never overwritten. */
  readonly unreadable = new Map<string, string>();
  /** Whether the play has read it. */
  isCurrent = false;
  private listing: Listing | UserError | undefined;
  /** Hosts that share the machine wait for one answer. */
  private asking: Promise<void> | undefined;
  private askingAgain: Promise<void> | undefined;
  private readonly debtsByHost = new Map<string, Map<string, Debt>>();
  private readonly notes = new Map<string, Note>();

  constructor(
    private readonly run: RunContext,
    /** The latest way there, since a play may change a password. */
    public destination: Destination,
    /** The files that the run has removed. Two journals can turn out to be one folder. */
    private readonly removed: Set<string>,
  ) {}

  get wasRead(): boolean {
    return this.listing !== undefined;
  }

  get folder(): string | undefined {
    return this.listed?.folder;
  }

  get isWritable(): boolean {
    return this.listed?.isWritable ?? false;
  }

  get hosts(): string[] {
    return [...this.debtsByHost.keys()];
  }

  /** With those that a reboot has cleared, though its run did not live to see it. */
  debtsOf(host: string): Debt[] {
    return [...(this.debtsByHost.get(host)?.values() ?? [])].filter(({ file }) => !this.removed.has(file));
  }

  has({ host, file }: Debt): boolean {
    return this.debtsByHost.get(host)?.has(file) === true && !this.removed.has(file);
  }

  unreadableOf(host: string): string[] {
    return this.unreadable.size === 0
      ? []
      : [...this.unreadable.keys()].filter((file) => file.startsWith(filePrefix(host)));
  }

  /** Why what the host is owed here is not known. */
  faultOf(host: string): UserError | undefined {
    const fault = [this.listing, attempt(() => this.place)].find((found) => found instanceof UserError);
    if (fault) return fault;
    const faults = this.unreadableOf(host).map((file) => `${this.folder}/${file} ${this.unreadable.get(file)}`);
    if (faults.length === 0) return undefined;
    return new UserError(`the handler records of ${host} cannot be read: ${faults.join('; ')}`, {
      hint: 'a handler may be owed there; see to it, and then run with --forget-owed',
    });
  }

  /** Whether an update can travel with a request to that destination. */
  canRideTo({ target }: Destination): boolean {
    const own = this.destination.target;
    const isSameShell = own.machineKey === target.machineKey && own.userKey === target.userKey;
    return isSameShell && !(attempt(() => this.place) instanceof UserError);
  }

  hasBootedSince(boot: string | undefined): boolean {
    return boot !== undefined && boot !== this.listed?.boot;
  }

  /** Asked afresh, since the play may have rebooted the machine. */
  async currentBoot(): Promise<string> {
    return stdoutText(succeeded(await this.access.query(BOOT_MARK), 'reading the boot id')).trim();
  }

  /** Reads the folder in front of a task's request, unless the play has read it. */
  readAlong(): Rider[] {
    const script = this.isCurrent ? undefined : attempt(() => this.listingScript());
    if (script === undefined || script instanceof UserError) return [];
    return [{ script, resolve: (result) => this.take(result), reject: () => {} }];
  }

  /** Costs a round trip only if no task has brought the answer. */
  async read(): Promise<void> {
    const list = (): Promise<CommandResult> => this.access.query(this.listingScript());
    if (!this.isCurrent)
      await (this.asking ??= list()
        .then((result) => this.take(result))
        .finally(() => (this.asking = undefined)));
    if (this.listed?.liveRuns.size)
      await (this.askingAgain ??= sleep(SHELL_EXIT_MS)
        .then(list)
        .then((again) => this.load(again)));
  }

  startPlay(): void {
    this.isCurrent = false;
    this.askingAgain = undefined;
  }

  newDebt(host: string, terms: Omit<DebtRecord, 'kind' | 'run'>): Debt {
    const run = this.run.pool.token;
    const file = fileName(host, 'debt', `${run}.${randomKey()}`);
    return { journal: this, host, file, record: { kind: 'debt', run, ...terms }, isOpen: false, isTaken: true };
  }

  async update(update: Update): Promise<void> {
    if (update.write?.length || update.remove?.length) this.confirm(update, await this.send(this.scriptOf(update)));
  }

  scriptOf({ write = [], remove = [] }: Update): Script {
    const texts = new Map(write.map(({ host, file, record }) => [file, formatRecord(host, record)]));
    return updateScript(this.place, this.run.pool.token, { write: texts, remove: remove.map(({ file }) => file) });
  }

  /** Takes the host's answer to an update, and throws if it failed. */
  confirm({ write = [], remove = [] }: Update, result: CommandResult | undefined): void {
    if (result) this.check(result);
    for (const debt of write) this.add(debt);
    for (const { file } of write) this.removed.delete(file);
    for (const { file } of remove) this.removed.add(file);
  }

  /** Notes on the host alone that a reboot is about to clear these. */
  async markRebooting(debts: readonly Debt[]): Promise<void> {
    const boot = await this.currentBoot();
    this.check(
      await this.send(this.scriptOf({ write: debts.map((debt) => ({ ...debt, record: { ...debt.record, boot } })) })),
    );
  }

  async discard(files: readonly string[]): Promise<void> {
    if (files.length === 0) return;
    this.check(await this.send(updateScript(this.place, this.run.pool.token, { write: new Map(), remove: files })));
    for (const file of files) this.unreadable.delete(file);
  }

  note<Kind extends Note['kind']>(host: string, kind: Kind, key: string): Extract<Note, { kind: Kind }> | undefined {
    const note = this.notes.get(fileName(host, kind, key));
    const isWanted = (found: Note | undefined): found is Extract<Note, { kind: Kind }> => found?.kind === kind;
    return isWanted(note) ? note : undefined;
  }

  async writeNote(host: string, key: string, note: Note): Promise<void> {
    const file = fileName(host, note.kind, key);
    const write = new Map([[file, formatRecord(host, note)]]);
    this.check(await this.send(updateScript(this.place, this.run.pool.token, { write, remove: [] })));
    this.notes.set(file, note);
  }

  private get listed(): Listing | undefined {
    return this.listing instanceof UserError ? undefined : this.listing;
  }

  private get access(): HostWriter {
    return this.run.pool.access(this.destination.target, { signal: this.run.abort });
  }

  /** The folder as the host has named it, or else as it is configured. */
  private get place(): string | undefined {
    const stateDir = orThrow(this.destination.stateDir);
    if (stateDir === undefined || /^~?\//.test(stateDir)) return this.folder ?? stateDir;
    throw new UserError('conn3x_state_dir and state_dir must be absolute paths, or start with ~/');
  }

  private listingScript(): Script {
    return listingScript(this.place, this.run.pool.token);
  }

  private send(script: Script): Promise<CommandResult> {
    return this.access.run(script, { leavesNothing: true });
  }

  private check(result: CommandResult): void {
    succeeded(result, `writing the handler records in ${this.place ?? 'the state directory'}`);
  }

  /** Several hosts may ask at once. The first answer stands, since the run goes on from it. */
  private take(result: CommandResult): void {
    if (!this.isCurrent) this.load(result);
    this.isCurrent = true;
  }

  private load(result: CommandResult): void {
    this.listing = attempt(() => parseListing(stdoutText(succeeded(result, 'reading the handler records'))));
    if (this.listing instanceof UserError) return;
    const { files, liveRuns } = this.listing;
    for (const debts of this.debtsByHost.values()) {
      for (const [file, debt] of debts) if (debt.isOpen || (!debt.isTaken && !files.has(file))) debts.delete(file);
    }
    this.unreadable.clear();
    for (const [file, text] of files) {
      const stored = parseRecord(file, text);
      if (typeof stored === 'string') this.unreadable.set(file, stored);
      else if (stored.record.kind !== 'debt') this.notes.set(file, stored.record);
      else if (stored.record.run !== this.run.pool.token && !this.debtsByHost.get(stored.host)?.has(file)) {
        const { host, record } = stored;
        this.add({ journal: this, host, file, record, isOpen: liveRuns.has(record.run), isTaken: false });
      }
    }
  }

  private add(debt: Debt): void {
    const debts = this.debtsByHost.get(debt.host) ?? new Map<string, Debt>();
    this.debtsByHost.set(debt.host, debts.set(debt.file, debt));
  }
}

export function randomKey(): string {
  return randomBytes(8).toString('hex');
}
