import type { Position } from '../errors/position.js';

/** What became of every notification of the run. */
export interface HandlerAccount {
  /** Notified and not run. */
  readonly dropped: readonly MissedHandler[];
  /** Recorded on a host, and not among those. */
  readonly owed: readonly MissedHandler[];
  /** Owed by an earlier run, and skipped by a condition that will not hold later either. */
  readonly cleared: readonly MissedHandler[];
  /** Command lines that make up for what is dropped or owed, quoted for a shell. */
  readonly remedies: readonly string[];
  /** In check mode, what would run. */
  readonly plan: readonly PlannedHandler[] | undefined;
  /** Every handler of every play. */
  readonly coverage: readonly HandlerCoverage[];
}

export interface MissedHandler {
  readonly host: string;
  readonly handler: string;
  readonly task: string;
  readonly why: string;
  /** The host keeps it for a later run. */
  readonly isOwed: boolean;
  /** When it became owed, in ISO 8601, and by whose run, if the host knows. */
  readonly since?: string | undefined;
  readonly by?: string | undefined;
}

export interface PlannedHandler {
  readonly handler: string;
  readonly hosts: readonly string[];
  readonly tasks: readonly string[];
}

export interface HandlerCoverage {
  readonly handler: string;
  readonly position: Position;
  /** The furthest that it came on any host. */
  readonly outcome: 'ran' | 'failed' | 'skipped' | 'dropped' | 'never notified';
  /** The ids of the tasks that notified it. */
  readonly notifiers: readonly number[];
}
