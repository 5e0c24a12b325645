import { EffectRefused, withoutEffects } from '../../effects/evaluation.js';
import { attemptOr } from '../../errors/attempt.js';
import type { HostWriter } from '../../host/access.js';
import { nativeModule } from '../../modules/registry.js';
import type { PlannedCall, PreparedCall } from '../../modules/run-module.js';
import type { Task } from '../../playbook/tree.js';
import type { Batch } from '../batch.js';
import type { HostRun } from '../host-run.js';
import type { MachineChanges } from '../machine-changes.js';
import { ModuleCall } from './call.js';
import { expandLoop, type LoopItem } from './loop.js';
import { outcomeOfError, type Outcome } from './outcome.js';
import { resolveTask, type ResolvedTask } from './resolve.js';
import type { TaskVariables } from './task-variables.js';

const MOST_ITEMS = 32;
const PACING_KEYWORDS = ['async', 'retries', 'until', 'subscribe', 'triggers'];
/** What the turns of other hosts can change, by failing or by setting a variable. */
const VIEWS_OF_OTHERS = [
  'hostvars',
  'vars',
  'ansible_play_hosts',
  'ansible_play_batch',
  'play_hosts',
  'ansible_current_hosts',
  'ansible_failed_hosts',
];

/** What is known of an item before its turn. */
export interface Foreseen {
  readonly resolved: ResolvedTask;
  readonly prepared?: PreparedCall | undefined;
  /** A plan that changes nothing, or that failed. */
  readonly planned?: PlannedCall | undefined;
  /** Its host could not be reached, and is not tried a second time. */
  readonly outcome?: Outcome | undefined;
}

type Watch = MachineChanges['watch'];

interface Inspected extends Foreseen {
  readonly isFresh?: () => boolean;
}

/**
 * Inspects before an item's turn: several items of a loop in one round trip, and many hosts at once. It only ever finds
 * that there is nothing to change. An item that has is inspected again in its turn, and so is any if something has run
 * since: on its machine, or while its host waited for a fork, on any. Whatever needs a lookup, `random` or `now()` waits for its turn.
 */
export class Lookahead {
  roundTrips = 0;
  private readonly inspected = new Map<number, Inspected | undefined>();
  /** How many items to inspect together. It starts again from one after a change, so that little is wasted. */
  private reach = MOST_ITEMS;
  private readonly othersAtStart: string;
  private readsOthers = false;
  private unforeseenTurns = 0;

  static suits({ action, source, scope, loop }: Task, { run }: Batch): boolean {
    const isPaced =
      PACING_KEYWORDS.some((keyword) => source.has(keyword)) ||
      scope.keywords.has('timeout') ||
      scope.keywords.has('delegate_facts') ||
      run.settings.taskTimeout > 0 ||
      loop?.control.has('pause') ||
      loop?.control.has('break_when');
    return nativeModule(action.name)?.inspectsAhead === true && !isPaced;
  }

  /** For a host that waits for a fork. */
  static async beforeTurn(batch: Batch, host: HostRun, task: Task): Promise<Lookahead | undefined> {
    const reads = new Set<string>();
    const lookahead = attemptOr(undefined, () =>
      withoutEffects(() => {
        const variables = batch.variablesOf(host, task);
        const items = task.loop ? expandLoop(task.loop, variables.notingReadsIn(reads)) : undefined;
        return items === undefined || Array.isArray(items) ? new Lookahead(batch, host, variables, items) : undefined;
      }),
    );
    lookahead?.noteReads(reads);
    await lookahead?.inspectFrom(0, () => batch.run.machines.watchAll());
    return lookahead;
  }

  constructor(
    private readonly batch: Batch,
    private readonly host: HostRun,
    readonly variables: TaskVariables,
    readonly items: LoopItem[] | undefined,
  ) {
    this.othersAtStart = stateOfOthers(batch);
  }

  /** Asked when the host's turn comes. It has read something that the hosts before it have since changed. */
  get isOutdated(): boolean {
    return this.readsOthers && stateOfOthers(this.batch) !== this.othersAtStart;
  }

  async foresee(index: number): Promise<Foreseen | undefined> {
    if (!this.inspected.has(index) && Math.min(this.reach, (this.items?.length ?? 1) - index) > 1)
      await this.inspectFrom(index, (target) => this.batch.run.machines.watch(target));
    const found = this.inspected.get(index);
    this.inspected.delete(index);
    // An item that was not foreseen may call a lookup, which may write what the later ones have inspected.
    if (found === undefined) this.unforeseenTurns++;
    return found?.isFresh?.() === false ? { ...found, planned: undefined } : found;
  }

  /** An item has had its turn. */
  note({ hasChanged }: { hasChanged: boolean }): void {
    if (this.reach > 0) this.reach = hasChanged ? 1 : Math.min(2 * this.reach, MOST_ITEMS);
    if (hasChanged) this.inspected.clear();
  }

  private noteReads(reads: ReadonlySet<string>): void {
    this.readsOthers ||= VIEWS_OF_OTHERS.some((name) => reads.has(name));
  }

  private async inspectFrom(start: number, watch: Watch): Promise<void> {
    const coming = this.items?.slice(start, start + this.reach) ?? [undefined];
    const shared = new Map<string, HostWriter>();
    await Promise.all(
      coming.map(async (item, offset) =>
        this.inspected.set(start + offset, await this.inspect(item, shared, watch, offset === 0)),
      ),
    );
  }

  private async inspect(
    item: LoopItem | undefined,
    shared: Map<string, HostWriter>,
    watch: Watch,
    isNext: boolean,
  ): Promise<Inspected | undefined> {
    const { batch, host } = this;
    const { register } = this.variables.task;
    const reads = new Set<string>();
    let isRefused = false;
    const evaluate = async <Result>(work: () => Result): Promise<Result> => {
      try {
        return withoutEffects(work);
      } catch (error) {
        isRefused ||= error instanceof EffectRefused;
        throw error;
      }
    };
    const variables = this.variables.with(item?.variables ?? []).notingReadsIn(reads);
    const resolved = attemptOr(undefined, () => withoutEffects(() => resolveTask(batch, variables, item)));
    if (resolved === undefined) return undefined;

    let found: Inspected = { resolved };
    try {
      if (resolved.work.kind === 'call') {
        const call = new ModuleCall(batch, host, resolved, resolved.work);
        const [isUntouched, turns] = [watch(resolved.work.destination().target), this.unforeseenTurns];
        const isFresh = (): boolean => isUntouched() && this.unforeseenTurns === turns;
        found = { resolved, isFresh, prepared: await call.prepare(batch.run.abort, evaluate) };
        const planned =
          found.prepared &&
          (await call.planAhead(found.prepared, shared, { onRoundTrip: () => this.roundTrips++ }, evaluate));
        if (planned?.fault) this.reach = 0;
        if (planned?.plan.changes.length === 0 && (isNext || !planned.fault)) found = { ...found, planned };
      }
    } catch (error) {
      this.reach = 0;
      found = { ...found, outcome: isNext ? outcomeOfError(error) : void outcomeOfError(error) };
    }
    this.noteReads(reads);
    // An item may read the result of the one before it.
    const readsEarlierItem = item !== undefined && register !== undefined && (reads.has(register) || reads.has('vars'));
    return isRefused || readsEarlierItem ? undefined : found;
  }
}

function stateOfOthers({ run }: Batch): string {
  return `${run.failedHosts.size} ${run.unreachableHosts.size} ${run.variables.hostvars.changes}`;
}
