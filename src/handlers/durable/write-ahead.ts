// The states of a record. It is written before a change, and then stands for any that earlier runs left for the same
// task and handler. If the task turns out to have changed nothing, it is withdrawn and those are put back. Otherwise it
// is owed: `requeue.ts` queues it in a later run, and `clearing.ts` removes it when its handler has succeeded.
import { UserError } from '../../errors/user-error.js';
import type { Rider } from '../../host/pool.js';
import type { Cause } from '../cause.js';
import { isFailure, type ItemCall, type TaskEnd, type TaskStep } from '../contract.js';
import type { Handler } from '../handler.js';
import { neverChanges } from '../notifiers.js';
import { distinctNeeds } from './clearing.js';
import type { HostJournals } from './host-journals.js';
import { digestOfItem, identifyHandler, identifyTask, isSameOrigin, type Origin } from './identity.js';
import type { Debt, Journal, Recorded, Update } from './journal.js';
import type { DebtRecord, NeededHandler } from './records.js';
import type { TaskHooks } from './task-hooks.js';

/** A handler or a subscriber that a change makes owed. */
interface Creditor extends Pick<DebtRecord, 'owedTo' | 'owed'> {
  readonly needs?: readonly NeededHandler[] | undefined;
}

/** An item that has changed the host, may have, or is about to. */
interface Touch {
  readonly journal: Journal;
  readonly item: string | undefined;
  readonly names: readonly string[];
  readonly isDelegated: boolean;
}

interface Entry {
  readonly debt: Debt;
  /** The records that it stands for. */
  readonly earlier: Debt[];
  /** What the host was last told. */
  stored: string | undefined;
}

export interface Notifier {
  readonly step: TaskStep;
  /** In a handler, or in what it includes: why it runs. */
  readonly causes: readonly Cause[];
  /** It subscribes, and was fired. That counts as a change for its own subscribers. */
  readonly isFired: boolean;
  /** In a handler: itself, if the other handler reads its result. */
  neededBy(other: Handler): NeededHandler[];
}

/** The records of one task on one host. */
export class WriteAhead implements TaskHooks {
  private readonly touches = new Map<ItemCall, Touch>();
  private readonly entries = new Map<Journal, Map<string, Entry>>();
  private readonly inherited: Recorded | undefined;
  private cachedOrigin: Origin | undefined;
  private waiting: Rider[] = [];
  private failure: unknown;

  constructor(
    private readonly journals: HostJournals,
    private readonly notifier: Notifier,
  ) {
    this.inherited = notifier.causes.find(({ recorded }) => recorded)?.recorded;
  }

  /** The records of earlier runs that this one's now stand for. */
  get replaced(): { readonly debt: Debt; readonly earlier: readonly Debt[] }[] {
    return this.stored.filter(({ earlier }) => earlier.length > 0);
  }

  get subscribersDebts(): Debt[] {
    return this.stored.map(({ debt }) => debt).filter(({ record }) => record.owedTo === 'subscriber');
  }

  recordedFor(handlers: readonly Handler[]): Recorded | undefined {
    const digests = handlers.map((handler) => identifyHandler(handler, this.journals.host.batch.play).digest);
    const debts = this.stored.map(({ debt }) => debt).filter(({ record }) => digests.includes(record.owed.digest));
    return debts[0] && { origin: this.origin, journal: debts[0].journal, debts };
  }

  /** What is to travel in front of the task's next request. */
  takeRiders(): Rider[] {
    return this.waiting.splice(0);
  }

  async beforeChange(call: ItemCall): Promise<void> {
    const { task } = this.notifier.step;
    if (call.checkMode || this.touches.has(call) || (neverChanges(task) && !this.notifier.isFired)) return;
    if (!call.needsHost && !this.journals.isRequired) return;
    const journal = await this.touch(call, { willAct: true });
    if (journal === undefined) return;
    if (call.notify instanceof UserError && this.journals.isRequired) {
      const message = 'this "notify" depends on the result of its task, so it is recorded only after the change';
      this.journals.host.run.warn(message, task.scope.keywords.get('notify')?.position);
    }
    const update = this.updateOf(journal, this.foreseenNames(journal), true);
    if (update.write.length === 0) return;
    // Where a record is required the change waits for the answer. Otherwise the host's shell keeps the two in order.
    if (!this.journals.isRequired && !call.changesFromController && journal.canRideTo(call.destination()))
      this.waiting = [this.riderOf(journal, update)];
    else
      await journal.update(update).then(
        () => this.note(journal, update),
        (error: unknown) => this.journals.excuse(error),
      );
  }

  async afterItem(call: ItemCall, end: TaskEnd): Promise<void> {
    this.waiting = [];
    if (this.failure) this.journals.excuse(this.failure);
    if (!this.keeps(call, end)) this.touches.delete(call);
    else if (!this.touches.has(call) && !isFailure(end)) await this.touch(call, { willAct: false });
    // What is owed must be known before the task ends, also if it changed nothing.
    if (!isFailure(end) && this.inherited === undefined) await this.journals.keeperOf(call, { willAct: false });
  }

  /** Withdraws what the end does not bear out, and adds what could not be foreseen. */
  async afterTask(end: TaskEnd): Promise<void> {
    if (end.status === 'unreachable') return;
    for (const journal of new Set([
      ...this.entries.keys(),
      ...Array.from(this.touches.values(), (touch) => touch.journal),
    ])) {
      const names = end.status === 'changed' ? (end.notifications ?? []) : this.foreseenNames(journal);
      const update = this.updateOf(journal, names, false);
      await this.journals.tolerating(() => journal.update(update).then(() => this.note(journal, update)));
    }
  }

  private get origin(): Origin {
    return (this.cachedOrigin ??= this.inherited?.origin ?? this.journals.originOf(this.notifier.step));
  }

  private get stored(): Entry[] {
    return [...this.entries.values()].flatMap((entries) => [...entries.values()]).filter(({ stored }) => stored);
  }

  private keeps({ checkMode, runs }: ItemCall, end: TaskEnd): boolean {
    if (checkMode) return false;
    if (!isFailure(end)) {
      return end.status === 'changed' || end.mayHaveChanged === true || (this.notifier.isFired && end.status === 'ok');
    }
    const isExpected =
      end.status === 'failed' && !end.isInterrupted && (end.isIgnored || this.notifier.step.isRescuable());
    const isUnknown = runs === 'command' || (runs === 'python' && end.result.get('changed') !== true);
    return end.mayHaveChanged === true && !(isUnknown && isExpected);
  }

  private async touch(call: ItemCall, moment: { willAct: boolean }): Promise<Journal | undefined> {
    const journal = this.inherited?.journal ?? (await this.journals.keeperOf(call, moment));
    const { task } = this.notifier.step;
    // Only a registered result tells the items of a loop apart.
    const isNamed = call.item !== undefined && task.register !== undefined && this.inherited === undefined;
    const item = isNamed ? digestOfItem(this.origin.task, call.item) : undefined;
    const names = call.notify instanceof UserError || neverChanges(task) ? [] : call.notify;
    if (journal) this.touches.set(call, { journal, item, names, isDelegated: call.isDelegated });
    return journal;
  }

  private touchesOf(journal: Journal): Touch[] {
    return [...this.touches.values()].filter((touch) => touch.journal === journal);
  }

  private foreseenNames(journal: Journal): string[] {
    return [...new Set(this.touchesOf(journal).flatMap(({ names }) => names))];
  }

  /** What the host must do for its records to be those of these names. Ahead of a change, nothing is withdrawn. */
  private updateOf(journal: Journal, names: readonly string[], isAhead: boolean): Required<Update> {
    const entries = this.entries.get(journal) ?? new Map<string, Entry>();
    this.entries.set(journal, entries);
    const touches = this.touchesOf(journal);
    const wanted =
      touches.length === 0
        ? []
        : this.creditors(names).map((creditor) => this.entryFor(journal, entries, creditor, touches));
    const withdrawn = isAhead ? [] : [...entries.values()].filter((entry) => entry.stored && !wanted.includes(entry));
    return {
      write: [
        ...wanted.filter(({ debt, stored }) => JSON.stringify(debt.record) !== stored).map(({ debt }) => debt),
        ...withdrawn.flatMap(({ earlier }) => earlier),
      ],
      remove: [...wanted.flatMap(({ earlier }) => earlier), ...withdrawn.map(({ debt }) => debt)].filter((debt) =>
        journal.has(debt),
      ),
    };
  }

  private entryFor(
    journal: Journal,
    entries: Map<string, Entry>,
    creditor: Creditor,
    touches: readonly Touch[],
  ): Entry {
    const { host } = this.journals;
    const { origin, inherited } = this;
    const terms = {
      ...creditor,
      ...origin,
      since: new Date().toISOString().replace(/\.\d+/, ''),
      by: host.run.operator,
    };
    const entry = entries.get(creditor.owed.digest) ?? {
      debt: journal.newDebt(host.name, terms),
      earlier: [],
      stored: undefined,
    };
    entries.set(creditor.owed.digest, entry);
    const { debt, earlier } = entry;
    // A handler also takes over what this run has recorded under the same task, so that they have one record.
    const isEarlier = (other: Debt): boolean =>
      other !== debt &&
      !earlier.includes(other) &&
      !other.isOpen &&
      (!other.isTaken || inherited !== undefined) &&
      other.record.owed.digest === creditor.owed.digest &&
      !journal.hasBootedSince(other.record.boot) &&
      isSameOrigin(other.record, origin);
    earlier.push(...journal.debtsOf(host.name).filter(isEarlier));

    const records = earlier.map(({ record }) => record);
    const own = inherited
      ? inherited.debts.map(({ record }) => record.items)
      : touches.map(({ item }) => item && [item]);
    const lists = [...own, ...records.map(({ items }) => items)];
    const [first = debt.record] = records
      .filter(({ since }) => since)
      .toSorted((left, right) => (`${left.since}` < `${right.since}` ? -1 : 1));
    const needs = [...records.flatMap((record) => record.needs ?? []), ...(creditor.needs ?? [])];
    debt.record = {
      ...debt.record,
      since: first.since,
      by: first.by,
      delegated:
        (inherited
          ? inherited.debts.some(({ record }) => record.delegated)
          : touches.some(({ isDelegated }) => isDelegated)) || undefined,
      items: lists.length > 0 && lists.every(Array.isArray) ? [...new Set(lists.flat())] : undefined,
      needs: needs.length > 0 ? distinctNeeds(needs) : undefined,
    };
    return entry;
  }

  private creditors(names: readonly string[]): Creditor[] {
    const { table, play, subscriptions } = this.journals.host.batch;
    const { step, neededBy } = this.notifier;
    const creditors = [
      ...names
        .flatMap((name) => table.answer(name))
        .map((handler): Creditor => ({
          owedTo: 'handler',
          owed: identifyHandler(handler, play),
          needs: neededBy(handler),
        })),
      ...subscriptions
        .subscribersOf(step.task)
        .map((subscriber): Creditor => ({ owedTo: 'subscriber', owed: identifyTask(subscriber, play) })),
    ];
    return [...new Map(creditors.map((creditor): [string, Creditor] => [creditor.owed.digest, creditor])).values()];
  }

  private riderOf(journal: Journal, update: Required<Update>): Rider {
    let isAnswered = false;
    const answer = (confirm: () => void): void => {
      if (isAnswered) return;
      isAnswered = true;
      try {
        confirm();
        this.note(journal, update);
      } catch (error) {
        this.failure = error;
      }
    };
    return {
      script: journal.scriptOf(update),
      resolve: (result) => answer(() => journal.confirm(update, result)),
      // If a link that had worked is cut, the record is there wherever the change is.
      reject: () => journal.isWritable && answer(() => journal.confirm(update, undefined)),
    };
  }

  private note(journal: Journal, { write, remove }: Required<Update>): void {
    for (const entry of this.entries.get(journal)?.values() ?? []) {
      if (write.includes(entry.debt)) entry.stored = JSON.stringify(entry.debt.record);
      if (remove.includes(entry.debt)) entry.stored = undefined;
    }
  }
}
