import { attemptOr } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import { writtenText } from '../../playbook/fields.js';
import type { Task } from '../../playbook/tree.js';
import type { BatchContext, HostContext, ItemCall, PreparedPlay, TaskStep } from '../contract.js';
import type { Origin } from './identity.js';
import type { Debt, Journal, Update } from './journal.js';
import { hostFault, type Journals } from './journals.js';
import type { Placements } from './placement.js';
import type { Twins } from './twins.js';

const PLACING_KEYWORDS = ['delegate_to', 'become', 'become_user', 'remote_user', 'connection', 'port'];

/** What all hosts of a run share. */
export interface RunRecords {
  readonly journals: Journals;
  readonly twins: Twins;
  readonly placements: Placements;
  /** What this run's tasks are owed on the host's own machine, under a name that the inventory does not have. */
  adoptableNear(host: string): Debt[];
  /** One task of the play for each machine and user where it can leave something owed. */
  placingTasks(play: BatchContext): readonly Task[];
  /** The hosts that were warned that their records cannot be kept. */
  readonly warned: Set<string>;
}

/** One host's way to its journals in one play, and the one place that decides what a fault in them does. */
export class HostJournals {
  constructor(
    readonly host: HostContext,
    readonly run: RunRecords,
  ) {}

  get isRequired(): boolean {
    return this.host.batch.durability === 'required';
  }

  get placingTasks(): readonly Task[] {
    return this.run.placingTasks(this.host.batch);
  }

  /** What earlier runs left, and no run is seeing to. */
  get untaken(): Debt[] {
    return this.run.journals.owedTo(this.host.name).filter(({ isOpen, isTaken }) => !isOpen && !isTaken);
  }

  originOf({ task, includes }: TaskStep): Origin {
    return this.run.twins.originOf(task, this.host.batch.play, includes);
  }

  /** The journal that a task cannot do without. */
  async required(call: ItemCall): Promise<Journal> {
    const journal = await this.run.journals.keeperOf(this.host.name, call.destination());
    const fault = journal.faultOf(this.host.name);
    if (fault) throw fault;
    return journal;
  }

  /** The journal for what a task notifies. Unless it is required, getting it costs no login, and there may be none. */
  async keeperOf(call: ItemCall, { willAct }: { willAct: boolean }): Promise<Journal | undefined> {
    if (this.isRequired) return this.required(call);
    const { journals } = this.run;
    const { name } = this.host;
    const destination = call.needsHost ? attemptOr(undefined, () => call.destination()) : undefined;
    const isReached = destination && (willAct || journals.isAtHand(destination));
    const journal = isReached
      ? await journals.keeperOf(name, destination, { isHasty: willAct }).catch((error: unknown) => this.excuse(error))
      : journals.of(name).find(({ isWritable }) => isWritable);
    const fault = journal?.faultOf(name);
    if (fault) this.excuse(fault);
    return journal;
  }

  /** A record that cannot be read or written fails its task only where records are required. */
  excuse(error: unknown): undefined {
    if (this.isRequired) throw error;
    const fault = hostFault(error);
    // A task finds out for itself that its host cannot be reached.
    if (fault instanceof UserError)
      this.warnOnce(`a failed run may lose a handler on ${this.host.name}: ${fault.message}`);
    return undefined;
  }

  /** For work after the host has been changed, when failing the task would only lose its handlers. */
  async tolerating(work: () => Promise<void>): Promise<void> {
    await work().catch((error: unknown) => {
      this.warnOnce(`the handler records of ${this.host.name} could not be updated: ${hostFault(error).message}`);
    });
  }

  /** A record that cannot be removed stays owed, which at worst runs a handler once more. */
  async update({ write = [], remove = [] }: Update): Promise<void> {
    for (const journal of new Set([...write, ...remove].map((debt) => debt.journal))) {
      const own = (debts: readonly Debt[]): Debt[] => debts.filter((debt) => debt.journal === journal);
      await this.tolerating(() =>
        journal.update({ write: own(write), remove: own(remove).filter((debt) => journal.has(debt)) }),
      );
    }
  }

  /**
   * Reads the journals that these tasks would use, so that what is owed behind a skip, a filter or a failure comes to
   * light. Without `mayLogIn` it goes only where the run's tasks have been. Gives each, or what went wrong.
   */
  async readFor(tasks: readonly Task[], { mayLogIn }: { mayLogIn: boolean }): Promise<(Journal | Error)[]> {
    const { journals } = this.run;
    const { name, run } = this.host;
    const read = async (task: Task): Promise<(Journal | Error)[]> => {
      const destination = await this.host.destinationOf(task, { allowsEffects: mayLogIn });
      if (destination === undefined || !(mayLogIn || journals.isAtHand(destination))) return [];
      if (!mayLogIn && journals.at(name, destination).isWritable) return [];
      const found = await journals.keeperOf(name, destination).catch(hostFault);
      if (found instanceof Error) run.say(`<${name}> handler records were not read: ${found.message}`, 1);
      return [found];
    };
    return (await Promise.all(tasks.map(read))).flat();
  }

  private warnOnce(message: string): void {
    if (!this.run.warned.has(this.host.name)) this.host.run.warn(message);
    this.run.warned.add(this.host.name);
  }
}

export function findPlacingTasks({ outline, subscriptions }: PreparedPlay): Task[] {
  const closed = new Set(outline.closedIncludes.map(({ task }) => task));
  const mayOwe = (task: Task): boolean =>
    task.scope.keywords.has('notify') || closed.has(task) || subscriptions.subscribersOf(task).length > 0;
  const tasks = outline.tasks.map(({ task }) => task).filter(mayOwe);
  return [...new Map(tasks.map((task) => [placementOf(task), task])).values()];
}

function placementOf({ scope }: Task): string {
  const keywords = PLACING_KEYWORDS.map((name) => scope.keywords.get(name)?.value ?? null);
  const variables = [...scope.vars, ...scope.parameters].flatMap((layer) =>
    [...layer].filter(([name]) => /^(ansible|conn3x)_/.test(String(name))),
  );
  return writtenText([scope.role?.identity ?? null, keywords, variables]);
}
