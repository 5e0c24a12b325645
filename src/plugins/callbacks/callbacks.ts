import type { RunEvent } from '../../engine/events.js';
import { UserError } from '../../errors/user-error.js';
import type { GrowingInventory } from '../../inventory/context.js';
import type { Inventory } from '../../inventory/inventory.js';
import type { Play } from '../../playbook/tree.js';
import type { Printer } from '../../report/reporter.js';
import type { Variables } from '../../template/contract.js';
import type { Layer } from '../../vars/layers.js';
import { encodeInventory } from '../inventory/graph-transit.js';
import { LentVariables, type VariableQuestion } from '../lent-variables.js';
import type { Fault } from '../process/conversation.js';
import type { Python } from '../process/python.js';
import type { PluginSearch } from '../search.js';
import { decodeVariables, encode, type Wire } from '../transit.js';
import { CallbackOutput } from './callback-output.js';
import { EventQueue } from './event-queue.js';
import { encodeEvent, encodePlay } from './event-transit.js';
import { namesOf, type WantedCallbacks } from './wanted.js';

/** The run waits for its callbacks between tasks. It goes on without those that take longer than this. */
const PATIENCE_MILLISECONDS = 120_000;

type Question =
  | VariableQuestion
  | { readonly about: 'events' | 'extra-vars' }
  | { readonly about: 'loaded'; readonly hasStdout: boolean; readonly count: number }
  | { readonly about: 'fault'; readonly name: string; readonly method: string | null; readonly fault: Fault | null }
  | { readonly about: 'variables'; readonly host: string | null }
  | {
      readonly about: 'change-inventory';
      readonly variables: readonly [host: string, variables: Wire][];
      readonly priorities: readonly [group: string, priority: number][];
    };

/** What callbacks may know of the run, beside its events. */
export interface FollowedRun {
  readonly plays: readonly Play[];
  readonly inventory: Inventory;
  readonly extraVariables: Layer;
  readonly printer: Printer;
  readonly abort: AbortSignal | undefined;
  graph(): GrowingInventory | undefined;
  variablesOf(play: Play, host: string | undefined): Variables;
  /** A stdout callback has loaded. */
  takeStdout(): void;
  warn(message: string): void;
}

/** A run's Python callbacks, in one worker of their own. Whatever becomes of them, the run goes on. */
export class Callbacks {
  private readonly queue = new EventQueue<object>();
  private readonly giveUp = new AbortController();
  private readonly lent = new LentVariables();
  private finished: Promise<void> | undefined;
  private deadline: NodeJS.Timeout | undefined;
  private play: Play | undefined;
  private inventoryVersion: number | undefined;

  constructor(
    private readonly python: Python,
    private readonly search: PluginSearch,
    private readonly run: FollowedRun,
  ) {}

  /** Settles when they are loaded, or have been warned of. */
  async start(wanted: WantedCallbacks): Promise<void> {
    const absent = namesOf(wanted).filter((name) => !this.search.mayHave('callback', name));
    for (const name of absent) this.warnOf(name, null, null);
    const isThere = (name: string | null): name is string => name !== null && !absent.includes(name);
    const { stdout, own, enabled } = wanted;
    const present = { stdout: isThere(stdout) ? stdout : null, own, enabled: enabled.filter(isThere) };
    if (namesOf(present).length === 0) return this.queue.end();
    this.finished = this.follow(present);
    await this.queue.drained();
  }

  report(event: RunEvent): void {
    const wire = encodeEvent(event);
    if (event.kind !== 'play-start') return wire && this.queue.push(wire);
    const [{ version }, graph] = [this.run.inventory, this.run.graph()];
    const inventory = graph && version !== this.inventoryVersion ? encodeInventory(graph) : null;
    this.inventoryVersion = version;
    this.play = this.run.plays[event.play.id - 1];
    this.queue.push({ ...wire, inventory });
  }

  drained(): Promise<void> | undefined {
    return this.queue.drained();
  }

  async close(): Promise<void> {
    this.queue.end();
    await this.finished;
  }

  private async follow(wanted: WantedCallbacks): Promise<void> {
    const { printer, abort, plays, warn } = this.run;
    const output = new CallbackOutput(printer);
    try {
      this.startClock();
      await this.python.talk<void, Question>(
        { do: 'callbacks.follow', ...wanted, plays: plays.map(encodePlay) },
        {
          signal: AbortSignal.any([this.giveUp.signal, ...(abort ? [abort] : [])]),
          answer: (question) => this.answer(question),
          onPrint: (stream, bytes) => output.write(stream, bytes),
        },
      );
    } catch (error) {
      if (abort?.aborted) return;
      if (!(error instanceof UserError)) throw error;
      const hint = error.hint === undefined ? '' : `; ${error.hint}`;
      warn(`the run goes on without its callbacks (${namesOf(wanted).join(', ')}): ${error.message}${hint}`);
    } finally {
      clearTimeout(this.deadline);
      this.queue.end();
      output.end();
    }
  }

  private async answer(question: Question): Promise<unknown> {
    switch (question.about) {
      case 'events':
        clearTimeout(this.deadline);
        return this.queue.take().finally(() => this.startClock());
      case 'loaded':
        if (question.count === 0) this.queue.end();
        return question.hasStdout && this.run.takeStdout();
      case 'fault':
        return this.warnOf(question.name, question.method, question.fault);
      case 'extra-vars': {
        const extra = this.run.extraVariables;
        return encode(new Map(Array.from(extra.keys(), (name) => [name, extra.get(String(name)) ?? null])));
      }
      case 'variables': {
        const play = this.play ?? this.run.plays[0];
        return play ? this.lent.lend(this.run.variablesOf(play, question.host ?? undefined)) : -1;
      }
      case 'change-inventory':
        return this.changeInventory(question);
      default:
        return this.lent.answer(question);
    }
  }

  private changeInventory({ variables, priorities }: Extract<Question, { about: 'change-inventory' }>): void {
    const { inventory } = this.run;
    for (const [name, priority] of priorities) inventory.setPriority(name, priority);
    for (const [host, wire] of variables) inventory.addHost(host, [], decodeVariables(wire));
  }

  private warnOf(name: string, method: string | null, fault: Fault | null): void {
    const { message, hint } = fault
      ? this.python.errorOf({ ...fault, isUndefined: false }, { kind: 'callback', name })
      : this.search.absence('callback', name);
    const why = hint === undefined ? message : `${message}; ${hint}`;
    this.run.warn(`the callback "${name}" ${method === null ? 'cannot be loaded' : `failed in ${method}`}: ${why}`);
  }

  private startClock(): void {
    const reason = new UserError(`they gave no answer within ${PATIENCE_MILLISECONDS / 1000} seconds`);
    this.deadline = setTimeout(() => this.giveUp.abort(reason), PATIENCE_MILLISECONDS);
  }
}
