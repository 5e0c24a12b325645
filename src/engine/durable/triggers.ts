import { attempt } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import { digestOf, digestOfOrigin, digestOfValue } from '../../handlers/identity.js';
import { randomKey, type Journal } from '../../handlers/journal/journal.js';
import type { TriggerRecord } from '../../handlers/journal/records.js';
import type { Keyword } from '../../playbook/tree.js';
import { isFailure } from '../events.js';
import type { LoopItem } from '../task/loop.js';
import type { Outcome } from '../task/outcome.js';
import type { TaskView } from '../task/view.js';
import type { Visit } from '../visit.js';

interface Pending {
  readonly journal: Journal;
  readonly key: string;
  readonly record: TriggerRecord;
  /** The value uses the loop's item, so each item has a record of its own. */
  readonly isPerItem: boolean;
}

/** The `triggers` of one task on one host. A value is recorded only when the task has succeeded with it. */
export class Triggers {
  private readonly pending = new Set<Pending>();
  private current: Pending | undefined;

  constructor(
    private readonly visit: Visit,
    private readonly triggers: Keyword,
  ) {}

  async differ(view: TaskView, item: LoopItem | undefined): Promise<boolean> {
    const { visit, triggers } = this;
    const journal = await visit.batch.run.journals.open(view);
    if (journal.fault) throw journal.fault;
    const value = view.templater.resolve(triggers.value) ?? null;
    const isPerItem =
      item !== undefined && attempt(() => visit.view.templater.resolve(triggers.value)) instanceof UserError;
    const origin = digestOfOrigin(visit.origin);
    const key = isPerItem ? digestOf(origin, digestOfValue(origin, item.item)) : origin;

    const recorded = journal.note('trigger', key);
    const counts = recorded !== undefined && (recorded.boot === undefined || journal.hasBootedSince(recorded.boot));
    this.current = undefined;
    if (counts && recorded.digest === digestOfValue(recorded.salt, value)) return false;
    if (view.checkMode) return true;

    const salt = randomKey();
    const record = { kind: 'trigger', name: visit.origin.task.name, salt, digest: digestOfValue(salt, value) } as const;
    this.current = [...this.pending].find((other) => other.journal === journal && other.key === key);
    if (this.current) return true;
    // A task that ran and could not be recorded would run again each time, so learn beforehand that the disk takes it.
    await journal.writeNote(key, recorded ?? { ...record, digest: '0' });
    this.pending.add((this.current = { journal, key, record, isPerItem }));
    return true;
  }

  /** A reboot may cut the run off, so its record is written ahead, and counts once the machine has booted. */
  async beforeReboot(): Promise<void> {
    if (this.current === undefined) return;
    const { journal, key, record } = this.current;
    await journal.writeNote(key, { ...record, boot: await journal.currentBoot() });
  }

  async afterItem(outcome: Outcome): Promise<void> {
    if (!this.current?.isPerItem) return;
    this.pending.delete(this.current);
    if (!isFailure(outcome)) await write(this.current);
  }

  async close(outcome: Outcome): Promise<void> {
    if (!isFailure(outcome)) for (const pending of this.pending) await write(pending);
  }
}

function write({ journal, key, record }: Pending): Promise<void> {
  return journal.writeNote(key, record);
}
