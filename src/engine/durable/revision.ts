import { digestOf, digestOfOrigin } from '../../handlers/identity.js';
import { randomKey, type Journal } from '../../handlers/journal/journal.js';
import { isSet, type Outcome } from '../task/outcome.js';
import type { TaskView } from '../task/view.js';
import type { Visit } from '../visit.js';
import { isRehearsal } from './settling.js';

const UNKNOWN = '(known after apply)';

/** The `revision` of a registered result. It is replaced before a change, and put back if none was made. */
export class Revision {
  private readonly key: string;
  private journal: Journal | undefined;
  private replaced: string | undefined;

  constructor(
    private readonly visit: Visit,
    register: string,
  ) {
    this.key = digestOf(digestOfOrigin(visit.origin), register);
  }

  async open(view: TaskView): Promise<Journal> {
    this.journal ??= await this.visit.batch.run.journals.open(view);
    if (this.journal.fault) throw this.journal.fault;
    return this.journal;
  }

  async replace(view: TaskView): Promise<void> {
    if (this.replaced !== undefined) return;
    const journal = await this.open(view);
    const before = this.recordedIn(journal);
    await this.write(journal, digestOf(randomKey()));
    this.replaced = before;
  }

  /** Puts the revision into the result. */
  async close({ result, status, mayHaveChanged }: Outcome): Promise<void> {
    const { visit } = this;
    if (status === 'unreachable') return;
    const journal = this.journal ?? (await visit.batch.run.journals.openIfPossible(visit.view));
    if (journal === undefined) return;
    const changed = isSet(result, 'changed') || mayHaveChanged === true;
    if (changed && isRehearsal(visit)) return void result.set('revision', UNKNOWN);
    if (changed && this.journal) await this.replace(visit.view);
    else if (this.replaced !== undefined) await this.write(journal, this.replaced);
    result.set('revision', this.recordedIn(journal));
  }

  /** A task that has never changed the host has a revision all the same, and it needs no record. */
  private recordedIn(journal: Journal): string {
    return journal.note('revision', this.key)?.revision ?? this.key;
  }

  private write(journal: Journal, revision: string): Promise<void> {
    return journal.writeNote(this.key, { kind: 'revision', name: this.visit.origin.task.name, revision });
  }
}
