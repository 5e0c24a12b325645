import type { Value } from '../../values/value.js';
import { isFailure, type ItemCall, type TaskEnd, type TaskStep } from '../contract.js';
import type { HostJournals } from './host-journals.js';
import { digestOf, digestOfValue, keysOfOrigin } from './identity.js';
import { randomKey, type Journal } from './journal.js';
import type { TriggerRecord } from './records.js';
import type { TaskHooks } from './task-hooks.js';

interface Pending {
  readonly journal: Journal;
  readonly key: string;
  readonly record: TriggerRecord;
  /** The value uses the loop's item, so each item has a record of its own. */
  readonly isPerItem: boolean;
}

/** The `triggers` of one task on one host. A value is recorded only when the task has succeeded with it. */
export class Triggers implements TaskHooks {
  private readonly pending = new Set<Pending>();
  private current: Pending | undefined;

  constructor(
    private readonly journals: HostJournals,
    private readonly step: TaskStep,
  ) {}

  async differ(
    call: ItemCall,
    { value, readsItem: isPerItem }: { value: Value; readsItem: boolean },
  ): Promise<boolean> {
    const { name: host } = this.journals.host;
    const journal = await this.journals.required(call);
    const origin = this.journals.originOf(this.step);
    const keyOf = (whole: string): string =>
      isPerItem ? digestOf(whole, digestOfValue(whole, call.item ?? null)) : whole;
    const [own, shared] = keysOfOrigin(origin);
    const key = keyOf(own);

    const recorded = journal.note(host, 'trigger', key) ?? journal.note(host, 'trigger', keyOf(shared));
    const counts = recorded !== undefined && (recorded.boot === undefined || journal.hasBootedSince(recorded.boot));
    this.current = undefined;
    if (counts && recorded.digest === digestOfValue(recorded.salt, value)) return false;
    if (call.checkMode) return true;

    const salt = randomKey();
    const record = { kind: 'trigger', name: origin.task.name, salt, digest: digestOfValue(salt, value) } as const;
    this.current = [...this.pending].find((other) => other.journal === journal && other.key === key);
    if (this.current) return true;
    // A task that ran and could not be recorded would run again each time, so learn beforehand that the disk takes it.
    await journal.writeNote(host, key, recorded ?? { ...record, digest: '0' });
    this.pending.add((this.current = { journal, key, record, isPerItem }));
    return true;
  }

  /** A reboot may cut the run off, so its record is written ahead, and counts once the machine has booted. */
  async beforeChange({ reboots }: ItemCall): Promise<void> {
    const { current } = this;
    if (!reboots || current === undefined) return;
    await this.write({ ...current, record: { ...current.record, boot: await current.journal.currentBoot() } });
  }

  async afterItem(_call: ItemCall, end: TaskEnd): Promise<void> {
    if (!this.current?.isPerItem) return;
    this.pending.delete(this.current);
    if (!isFailure(end)) await this.write(this.current);
  }

  async afterTask(end: TaskEnd): Promise<void> {
    if (!isFailure(end)) for (const pending of this.pending) await this.write(pending);
  }

  private write({ journal, key, record }: Pending): Promise<void> {
    return journal.writeNote(this.journals.host.name, key, record);
  }
}
