import { attemptOr } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import type { HostWriter } from '../../host/access.js';
import { nativeModule } from '../../modules/registry.js';
import type { PlannedCall } from '../../modules/run-module.js';
import { Undefined } from '../../values/undefined.js';
import type { Bookkeeper } from '../durable/bookkeeper.js';
import { isFailure } from '../events.js';
import type { Visit } from '../visit.js';
import { ModuleCall } from './call.js';
import { skipOf } from './conditions.js';
import type { LoopItem } from './loop.js';
import { outcomeOfError, type Outcome } from './outcome.js';

const MOST_ITEMS = 32;
const PACING_KEYWORDS = ['async', 'retries', 'until', 'subscribe', 'triggers'];

/**
 * Inspects several items of a loop in one round trip. It only ever finds that an item has nothing to do: one that
 * has is inspected again when its turn comes, and so are all that follow a change.
 */
export class Lookahead {
  private readonly plans = new Map<LoopItem, PlannedCall | undefined>();
  /** How many items to inspect together. It starts again from one after a change, so that little is wasted. */
  private reach = MOST_ITEMS;
  private changesSeen = 0;

  static for(visit: Visit, items: readonly LoopItem[], books: Bookkeeper | undefined): Lookahead | undefined {
    const { action, source, scope, loop } = visit.task;
    const isPaced =
      PACING_KEYWORDS.some((keyword) => source.has(keyword)) ||
      scope.keywords.has('timeout') ||
      visit.batch.run.settings.taskTimeout > 0 ||
      loop?.control.has('pause') ||
      loop?.control.has('break_when');
    return nativeModule(action.name)?.inspectsAhead && !isPaced ? new Lookahead(visit, items, books) : undefined;
  }

  private constructor(
    private readonly visit: Visit,
    private readonly items: readonly LoopItem[],
    private readonly books: Bookkeeper | undefined,
  ) {}

  /** The plan of the item at `index`, if it is known to change nothing. */
  async idlePlan(index: number, item: LoopItem): Promise<PlannedCall | undefined> {
    const coming = this.plans.has(item) ? [] : this.items.slice(index, index + this.reach);
    if (coming.length > 1) {
      const shared = new Map<string, HostWriter>();
      await Promise.all(coming.map(async (next) => this.plans.set(next, await this.inspect(next, shared))));
    }
    const plan = this.plans.get(item);
    this.plans.delete(item);
    return plan;
  }

  note(outcome: Outcome): void {
    const isStale = this.visit.changesBegun > this.changesSeen || isFailure(outcome);
    this.changesSeen = this.visit.changesBegun;
    if (isStale) this.plans.clear();
    if (this.reach > 0) this.reach = isStale ? 1 : Math.min(2 * this.reach, MOST_ITEMS);
  }

  private async inspect(item: LoopItem, shared: Map<string, HostWriter>): Promise<PlannedCall | undefined> {
    const { visit } = this;
    // An item that reads the result of the one before it, or calls a lookup, must wait for its turn.
    const tripwire = new Undefined('', undefined, new UserError('this is not known ahead of its turn'));
    const barred = ['lookup', 'query', 'q', ...(visit.task.register ? [visit.task.register] : [])];
    const planning = attemptOr(undefined, () => {
      const view = visit.view.with([...barred.map((name) => [name, tripwire] as const), ...item.variables]);
      return skipOf(view) ? undefined : new ModuleCall(visit, view).planAhead(shared, this.books);
    });
    // An item whose host cannot be reached finds that out in its turn, and the other items may have other hosts.
    const planned = await planning?.catch((error: unknown) => ({ fault: outcomeOfError(error), plan: undefined }));
    if (planned?.fault) this.reach = 0;
    return planned?.plan && !planned.fault && planned.plan.changes.length === 0 ? planned : undefined;
  }
}
