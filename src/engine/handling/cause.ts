import type { Origin } from '../../handlers/identity.js';
import type { Debt, Journal } from '../../handlers/journal/journal.js';

/** Why a handler is queued. */
export interface Cause {
  /** The notifying task's banner, or the flag that stands for one. */
  readonly task: string;
  readonly taskId: number | undefined;
  /** Under `durable_handlers`: the records that stand for this notification until its handlers have run. */
  readonly ledger?: Ledger | undefined;
  /** Under `track_handlers`: what the host is to remember once a handler has run. */
  readonly afterHandler?: (() => Promise<void>) | undefined;
}

export interface Ledger {
  /** The task that first caused it. What its handlers notify in turn is written under the same. */
  readonly origin: Origin;
  readonly journal: Journal;
  debts: readonly Debt[];
  /** False for a change that check mode only predicted. */
  readonly isReal: boolean;
}
