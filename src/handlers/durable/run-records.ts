import type { Task } from '../../playbook/tree.js';
import type { Cause } from '../cause.js';
import type { BatchContext, HostContext, PreparedPlay, RunContext } from '../contract.js';
import type { Handler } from '../handler.js';
import type { Kept, Miss } from '../report.js';
import { findPlacingTasks } from './host-journals.js';
import { HostRecords } from './host-records.js';
import { identifyHandler } from './identity.js';
import type { Debt } from './journal.js';
import { Journals } from './journals.js';
import { Placements } from './placement.js';
import type { Queues } from './requeue.js';
import { stillOwed, type RunEnd } from './still-owed.js';
import { Twins } from './twins.js';
import { Wiring } from './wiring.js';

/** Durable handlers, for a whole run. */
export class DurableHandlers {
  readonly journals: Journals;
  readonly twins: Twins;
  readonly placements: Placements;
  readonly warned = new Set<string>();
  private readonly wirings = new Map<number, Wiring>();
  private readonly placing = new Map<number, readonly Task[]>();
  private readonly dropped = new Set<string>();

  constructor(run: RunContext, plays: readonly PreparedPlay[]) {
    this.journals = new Journals(run);
    this.twins = new Twins(plays);
    this.placements = new Placements(plays);
  }

  placingTasks(play: BatchContext): readonly Task[] {
    const tasks = this.placing.get(play.number) ?? findPlacingTasks(play);
    this.placing.set(play.number, tasks);
    return tasks;
  }

  adoptableNear(host: string): Debt[] {
    const orphans = this.journals.orphansNear(host);
    return orphans.filter(({ record, isOpen }) => !isOpen && !record.delegated && this.placements.of(record).hasTask);
  }

  startPlay(): void {
    this.journals.startPlay();
  }

  forHost(host: HostContext, queues: Queues, requestedNames: readonly string[]): HostRecords {
    const { number, play, fullTable, outline } = host.batch;
    const wiring = (): Wiring => {
      const known =
        this.wirings.get(number) ??
        new Wiring(
          play,
          fullTable,
          outline.tasks.map(({ task }) => task),
        );
      this.wirings.set(number, known);
      return known;
    };
    return new HostRecords(host, this, queues, wiring, requestedNames);
  }

  /** What the host keeps of a notification whose handler the run has dropped, if anything. */
  drop({ batch }: HostContext, handler: Handler, { recorded }: Cause): Kept | undefined {
    const { digest } = identifyHandler(handler, batch.play);
    const debts = recorded?.debts.filter((debt) => debt.record.owed.digest === digest && debt.journal.has(debt)) ?? [];
    for (const { file } of debts) this.dropped.add(file);
    return (
      debts[0] && {
        since: debts[0].record.since,
        by: debts[0].record.by,
        needsTasks: debts.some(({ left }) => left?.remedy === 'retry'),
      }
    );
  }

  stillOwed(end: RunEnd): Miss[] {
    return stillOwed(this, this.dropped, end);
  }

  /** Why what some host is owed is not known. */
  get faults(): string[] {
    const { journals } = this;
    return journals.hosts.flatMap((host) =>
      journals.of(host).flatMap((journal) => journal.faultOf(host)?.message ?? []),
    );
  }

  /** Removes all that the run has found, but for what another run is still at work on. Gives a line for each. */
  async forget(): Promise<string[]> {
    const { journals } = this;
    const forgetOn = async (host: string): Promise<string[]> => {
      const debts = [...journals.owedTo(host), ...this.adoptableNear(host)].filter(({ isOpen }) => !isOpen);
      const said = debts.map(
        ({ host: name, record }) => `${name}: forgot "${record.owed.name}", notified by "${record.task.name}"`,
      );
      for (const journal of journals.of(host)) {
        const unreadable = journal.unreadableOf(host);
        await journal.update({ remove: debts.filter((debt) => debt.journal === journal) });
        await journal.discard(unreadable);
        said.push(...unreadable.map((file) => `${host}: removed ${journal.folder}/${file}`));
      }
      return said;
    };
    return [...new Set((await Promise.all(journals.hosts.map(forgetOn))).flat())];
  }
}
