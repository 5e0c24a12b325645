import { attempt } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import { identifyHandler, identifyTask, type Origin } from '../../handlers/identity.js';
import type { Debt, DebtTerms, Journal } from '../../handlers/journal/journal.js';
import { hasTemplatedNotification } from '../../handlers/notifiers.js';
import type { Ledger } from '../handling/cause.js';
import { neverChanges } from '../task/conditions.js';
import type { LoopItem } from '../task/loop.js';
import { firesSubscribers } from '../task/notify.js';
import type { Outcome } from '../task/outcome.js';
import type { TaskView } from '../task/view.js';
import type { Visit } from '../visit.js';
import { ownDebts } from './raising.js';
import { strike, tolerate } from './settling.js';

/** One thing that a change makes owed. */
interface Claim {
  /** The notification that it comes of. A subscriber's has none. */
  readonly name: string | undefined;
  readonly terms: DebtTerms;
}

/** The debts of one task on one host: written before it changes anything, and withdrawn if it turns out not to. */
export class WriteAhead {
  items: readonly LoopItem[] = [];
  private readonly written: { readonly name: string | undefined; readonly debt: Debt }[] = [];
  private readonly covered = new Set<Journal>();
  private last: { readonly journal: Journal; readonly isReal: boolean } | undefined;
  /** What a handler notifies is owed by the task that first caused it, and kept where a later run looks for that. */
  private readonly inherited: Ledger | undefined;

  constructor(private readonly visit: Visit) {
    this.inherited = visit.causes.find(({ ledger }) => ledger)?.ledger;
  }

  get subscribersDebts(): Debt[] {
    return this.debtsFor(undefined);
  }

  ledgerFor(name: string): Ledger | undefined {
    return this.last && { ...this.last, origin: this.origin, debts: this.debtsFor(name) };
  }

  /** Fails the task if its debts could not be kept. */
  async open(view: TaskView): Promise<Journal> {
    const journal = this.inherited?.journal ?? (await this.visit.batch.run.journals.open(view));
    if (journal.fault) throw journal.fault;
    this.last = { journal, isReal: !view.checkMode };
    return journal;
  }

  async write(view: TaskView): Promise<void> {
    const { task, firing } = this.visit;
    const journal = await this.open(view);
    if (this.covered.has(journal)) return;
    const mayChange = !neverChanges(task);
    await this.record(
      journal,
      this.claims(mayChange ? this.foreseenNames(view) : [], mayChange || firing !== undefined),
    );
    this.covered.add(journal);
  }

  /** Keeps the debts that the outcome bears out, and adds those that could not be foreseen. */
  async close(outcome: Outcome): Promise<void> {
    const { visit, last } = this;
    const { run } = visit.batch;
    if (!last?.isReal || (outcome.mayHaveChanged && outcome.status !== 'changed')) return;
    const names = outcome.status === 'changed' ? (outcome.notifications ?? []) : [];
    const fires = firesSubscribers(visit, outcome);
    for (const journal of this.covered.size > 0 ? this.covered : [last.journal]) {
      await tolerate(run, () => this.record(journal, this.claims(names, fires)));
    }
    const isKept = ({ name }: { name: string | undefined }): boolean =>
      name === undefined ? fires : names.includes(name);
    const kept = this.written.filter(isKept).map(({ debt }) => debt);
    const withdrawn = this.written.filter((entry) => !isKept(entry)).map(({ debt }) => debt);
    run.journals.claim(kept);
    // A new debt stands for an older one of the same task and handler, so that failing runs do not pile them up.
    const superseded = ownDebts(visit).filter(({ record }) =>
      kept.some((debt) => debt.record.owed.digest === record.owed.digest),
    );
    run.journals.claim([...withdrawn, ...superseded]);
    await strike(run, [...withdrawn, ...superseded]);
  }

  private get origin(): Origin {
    return this.inherited?.origin ?? this.visit.origin;
  }

  private debtsFor(name: string | undefined): Debt[] {
    return this.written.filter((entry) => entry.name === name).map(({ debt }) => debt);
  }

  /** If one item of a loop changes, all of them notify. */
  private foreseenNames(view: TaskView): string[] {
    const { task, batch } = this.visit;
    const others = hasTemplatedNotification(task) ? this.items.map(({ variables }) => view.with(variables)) : [];
    const own = attempt(() => view.keywords.texts('notify'));
    if (own instanceof UserError) {
      const message =
        'this "notify" depends on the result of its task, so its debt can be written only after the change';
      batch.run.services.warn(message, task.scope.keywords.get('notify')?.position);
    }
    const names = [own, ...others.map(({ keywords }) => attempt(() => keywords.texts('notify')))];
    return [...new Set(names.flatMap((some) => (some instanceof UserError ? [] : some)))];
  }

  private claims(names: readonly string[], fires: boolean): Claim[] {
    const { batch, task } = this.visit;
    if (names.length === 0 && !fires) return [];
    const { origin } = this;
    const subscribers = fires ? batch.prepared.subscriptions.subscribersOf(task) : [];
    return [
      ...names.flatMap((name) =>
        batch.table.answer(name).map((handler): Claim => {
          return { name, terms: { owedTo: 'handler', owed: identifyHandler(handler, batch.play), ...origin } };
        }),
      ),
      ...subscribers.map((subscriber): Claim => {
        return {
          name: undefined,
          terms: { owedTo: 'subscriber', owed: identifyTask(subscriber, batch.play), ...origin },
        };
      }),
    ];
  }

  private async record(journal: Journal, claims: readonly Claim[]): Promise<void> {
    const isWritten = ({ name, terms }: Claim): boolean =>
      this.debtsFor(name).some((debt) => debt.journal === journal && debt.record.owed.digest === terms.owed.digest);
    const missing = claims.filter((claim) => !isWritten(claim));
    const debts = await journal.owe(missing.map(({ terms }) => terms));
    debts.forEach((debt, index) => this.written.push({ name: missing[index]?.name, debt }));
  }
}
