import type { Handler } from '../../handlers/handler.js';
import { identifyHandler, type Identity } from '../../handlers/identity.js';
import type { Debt } from '../../handlers/journal/journal.js';
import { placeOf } from '../../handlers/subscriptions.js';
import type { HandlerTable } from '../../handlers/table.js';
import type { Cause } from './cause.js';
import type { HandlerAccount, HandlerCoverage, MissedHandler } from '../events.js';
import type { HostRun } from '../host-run.js';
import type { PreparedPlay } from '../play/prepared-play.js';
import { remedies, type Need } from './remedies.js';

type Fate = HandlerCoverage['outcome'];

/** From least to most that can come of a handler. */
const FATES: readonly Fate[] = ['never notified', 'dropped', 'skipped', 'ran', 'failed'];

interface Coverage {
  readonly handler: Handler;
  fate: Fate;
  readonly notifiers: Set<number>;
  /** Where it ran, and for which tasks. Kept in check mode only. */
  readonly hosts: Set<string>;
  readonly tasks: Set<string>;
}

/** Keeps track of what becomes of every notification. */
export class Accountant {
  private readonly coverage = new Map<string, Coverage>();
  private readonly planned = new Set<Coverage>();
  private readonly dropped: (MissedHandler & Need)[] = [];
  private readonly droppedDebts = new Set<string>();

  constructor(private readonly isCheck: boolean) {}

  expect(handlers: readonly Handler[]): void {
    for (const handler of handlers) this.coverageOf(handler);
  }

  /** A flush has come to the handler on this host. */
  note(host: string, handler: Handler, causes: readonly Cause[], fate: Fate): void {
    const coverage = this.coverageOf(handler);
    if (FATES.indexOf(fate) > FATES.indexOf(coverage.fate)) coverage.fate = fate;
    for (const { taskId } of causes) if (taskId !== undefined) coverage.notifiers.add(taskId);
    if (!this.isCheck || fate === 'skipped' || fate === 'dropped') return;
    this.planned.add(coverage);
    coverage.hosts.add(host);
    for (const { task } of causes) coverage.tasks.add(task);
  }

  /** Takes what a host's queue still holds when its play has ended. */
  drop({ name: host, queue }: HostRun, table: HandlerTable, reason: string | undefined): void {
    for (const { handler, causes, begun } of queue.leftovers(table)) {
      this.note(host, handler, causes, begun ? 'failed' : 'dropped');
      const debts = causes.flatMap(({ ledger }) => ledger?.debts ?? []);
      for (const { file } of debts) this.droppedDebts.add(file);
      const unexplained = begun ? 'the handler failed' : 'its turn in the last flush had passed';
      const why = `${reason ?? unexplained}${debts.length > 0 ? '; it stays owed' : ''}`;
      for (const task of new Set(causes.map((cause) => cause.task))) {
        this.dropped.push({ host, handler: handler.title, task, why, notify: table.addressOf(handler) });
      }
    }
  }

  /** `debts` are those still on the hosts, and `command` starts a command line that repeats the run. */
  close(debts: readonly Debt[], plays: readonly PreparedPlay[], command: readonly string[]): HandlerAccount {
    const owed = debts.filter(({ file }) => !this.droppedDebts.has(file)).map((debt) => describeDebt(debt, plays));
    const plan = Array.from(this.planned, ({ handler, hosts, tasks }) => ({
      handler: handler.title,
      hosts: [...hosts],
      tasks: [...tasks],
    }));
    // A check run changed nothing, so what it dropped needs no making up for.
    const needs = [...(this.isCheck ? [] : this.dropped), ...owed.filter(({ isPayable }) => isPayable)];
    return {
      dropped: this.dropped.map(asMissed),
      owed: owed.map(asMissed),
      remedies: remedies(needs, command),
      plan: this.isCheck ? plan : undefined,
      coverage: Array.from(this.coverage.values(), ({ handler, fate, notifiers }) => ({
        handler: handler.title,
        position: handler.task.position,
        outcome: fate,
        notifiers: [...notifiers],
      })),
    };
  }

  private coverageOf(handler: Handler): Coverage {
    const key = `${placeOf(handler.task)} ${handler.title}`;
    let coverage = this.coverage.get(key);
    if (coverage === undefined) {
      coverage = { handler, fate: 'never notified', notifiers: new Set(), hosts: new Set(), tasks: new Set() };
      this.coverage.set(key, coverage);
    }
    return coverage;
  }
}

function describeDebt(debt: Debt, plays: readonly PreparedPlay[]): MissedHandler & Need & { isPayable: boolean } {
  const { owed, owedTo, task } = debt.record;
  const [found] = plays.flatMap(({ play, fullTable }) =>
    fullTable.handlers
      .filter((handler) => identifyHandler(handler, play).digest === owed.digest)
      .map((handler) => ({ title: handler.title, notify: fullTable.addressOf(handler) })),
  );
  const mayBeIncluded = plays.some(({ outline }) => outline.closedIncludes.length > 0);
  const isGone = owedTo === 'handler' && found === undefined && !mayBeIncluded;
  const why = debt.isOpen
    ? 'it is open: another run is still at work there'
    : isGone
      ? `no play here has that handler of the ${quotedOwner(owed)}; --forget-owed clears the debt`
      : `it is owed until a run gets past that task of the ${quotedOwner(task)}`;
  return {
    host: debt.journal.host,
    handler: found?.title ?? owed.name,
    task: task.name,
    why,
    notify: owedTo === 'handler' ? (found?.notify ?? owed.name) : undefined,
    isPayable: !debt.isOpen && !isGone,
  };
}

function quotedOwner({ owner }: Identity): string {
  return `${owner.replace(' ', ' "')}"`;
}

function asMissed({ host, handler, task, why }: MissedHandler): MissedHandler {
  return { host, handler, task, why };
}
