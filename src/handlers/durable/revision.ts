import type { ItemCall, TaskEnd, TaskStep } from '../contract.js';
import { neverChanges } from '../notifiers.js';
import type { HostJournals } from './host-journals.js';
import { digestOf, keysOfOrigin } from './identity.js';
import { randomKey, type Journal } from './journal.js';
import type { TaskHooks } from './task-hooks.js';

const UNKNOWN = '(known after apply)';

/** The `revision` of a registered result. It is replaced before a change, and put back if none was made. */
export class Revision implements TaskHooks {
  private readonly key: string;
  private readonly sharedKey: string;
  private last: { readonly journal: Journal; readonly checkMode: boolean } | undefined;
  private replaced: string | undefined;

  constructor(
    private readonly journals: HostJournals,
    private readonly step: TaskStep,
    register: string,
  ) {
    const [own, shared] = keysOfOrigin(journals.originOf(step));
    this.key = digestOf(own, register);
    this.sharedKey = digestOf(shared, register);
  }

  async beforeChange(call: ItemCall): Promise<void> {
    if (!call.checkMode && !neverChanges(this.step.task)) await this.replace(await this.open(call));
  }

  async afterItem(call: ItemCall, { status }: TaskEnd): Promise<void> {
    if (status !== 'unreachable') await this.open(call);
  }

  /** Puts the revision into the result. */
  async afterTask({ result, status, mayHaveChanged }: TaskEnd): Promise<void> {
    if (status === 'unreachable') return;
    const journal = this.last?.journal ?? (await this.journalOfSkipped());
    if (journal === undefined) return;
    const changed = result.get('changed') === true || mayHaveChanged === true;
    if (changed && this.last?.checkMode) return void result.set('revision', UNKNOWN);
    if (changed && this.last) await this.replace(journal);
    else if (this.replaced !== undefined) await this.write(journal, this.replaced);
    result.set('revision', this.recordedIn(journal));
  }

  private async open(call: ItemCall): Promise<Journal> {
    this.last = { journal: this.last?.journal ?? (await this.journals.required(call)), checkMode: call.checkMode };
    return this.last.journal;
  }

  private async journalOfSkipped(): Promise<Journal | undefined> {
    const [found] = await this.journals.readFor([this.step.task], { mayLogIn: true });
    return found instanceof Error ? undefined : found;
  }

  private async replace(journal: Journal): Promise<void> {
    if (this.replaced !== undefined) return;
    const before = this.recordedIn(journal);
    await this.write(journal, digestOf(randomKey()));
    this.replaced = before;
  }

  /** A task that has never changed the host has a revision all the same, and it needs no record. */
  private recordedIn(journal: Journal): string {
    const note = (key: string): string | undefined => journal.note(this.journals.host.name, 'revision', key)?.revision;
    return note(this.key) ?? note(this.sharedKey) ?? this.sharedKey;
  }

  private write(journal: Journal, revision: string): Promise<void> {
    const { name } = this.journals.originOf(this.step).task;
    return journal.writeNote(this.journals.host.name, this.key, { kind: 'revision', name, revision });
  }
}
