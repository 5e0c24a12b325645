import type { Journal } from '../../handlers/journal/journal.js';
import { nativeModule } from '../../modules/registry.js';
import { isFailure } from '../events.js';
import { neverChanges } from '../task/conditions.js';
import type { LoopItem } from '../task/loop.js';
import type { Outcome } from '../task/outcome.js';
import type { TaskView } from '../task/view.js';
import type { Visit } from '../visit.js';
import { mayOwe, raiseBehind, raiseDebts } from './raising.js';
import { Revision } from './revision.js';
import { debtsOf } from './settling.js';
import { trackHandlers } from './tracking.js';
import { Triggers } from './triggers.js';
import { WriteAhead } from './write-ahead.js';

/** Keeps a host's records in step with one task. The task runner calls each method at its moment. */
export class Bookkeeper {
  readonly debts: WriteAhead | undefined;
  readonly triggers: Triggers | undefined;
  private readonly revision: Revision | undefined;
  private journal: Journal | undefined;
  private reading: Promise<unknown> | undefined;

  /** Without one, nothing is read from a host or written to it for the task's handlers. */
  static for(visit: Visit): Bookkeeper | undefined {
    return visit.batch.settings.isDurable || visit.task.triggers ? new Bookkeeper(visit) : undefined;
  }

  private constructor(private readonly visit: Visit) {
    const { task, batch } = visit;
    const { isDurable, isTracked } = batch.settings;
    this.debts = isDurable && mayOwe(visit) ? new WriteAhead(visit) : undefined;
    this.triggers = task.triggers && new Triggers(visit, task.triggers);
    this.revision =
      isTracked && task.register && !task.action.directive ? new Revision(visit, task.register) : undefined;
  }

  expect(items: readonly LoopItem[]): void {
    if (this.debts) this.debts.items = items;
  }

  async beforeCall(view: TaskView): Promise<void> {
    const { task, firing } = this.visit;
    this.journal = await this.debts?.open(view);
    await this.revision?.open(view);
    // The module's plan cannot tell what `changed_when` will say, nor that a fired task counts as changed.
    const isUnforeseeable = (task.changedWhen.length > 0 && !neverChanges(task)) || firing !== undefined;
    if (isUnforeseeable && !view.checkMode) await this.writeAhead(view);
  }

  /** The journal is read beside the task's first command, so that debts of tasks that are gone come to light. */
  whenActing(view: TaskView): void {
    if (!this.visit.batch.settings.isDurable) return;
    this.reading = Promise.allSettled([this.reading, this.visit.batch.run.journals.openIfPossible(view)]);
  }

  async beforeChange(view: TaskView): Promise<void> {
    await this.writeAhead(view);
    if (nativeModule(view.task.action.name)?.reboots) await this.beforeReboot(view);
  }

  async close(outcome: Outcome): Promise<void> {
    const { visit, debts, journal } = this;
    const { batch, task } = visit;
    await this.reading;
    await debts?.close(outcome);
    await this.triggers?.close(outcome);
    await this.revision?.close(outcome);
    if (isFailure(outcome) || !batch.settings.isDurable) return;
    if (task.action.directive) return raiseBehind(visit, outcome);

    if (debts && journal === undefined) await batch.run.journals.openIfPossible(visit.view);
    raiseDebts(visit, outcome);
    if (batch.settings.isTracked && journal) await trackHandlers(visit, journal, outcome);
  }

  private async writeAhead(view: TaskView): Promise<void> {
    await this.debts?.write(view);
    if (!neverChanges(view.task)) await this.revision?.replace(view);
  }

  /** A reboot can cut off the run that began it. Its records say so beforehand, and the next boot settles them. */
  private async beforeReboot(view: TaskView): Promise<void> {
    const { handler, firing = [] } = this.visit;
    const debts = [...firing, ...(handler ? debtsOf(this.visit, handler) : [])];
    for (const journal of new Set(debts.map((debt) => debt.journal))) {
      if (journal.machine !== view.target().machineKey) continue;
      await journal.markRebooting(debts.filter((debt) => debt.journal === journal));
    }
    await this.triggers?.beforeReboot();
  }
}
