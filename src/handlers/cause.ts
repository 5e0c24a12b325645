import type { Recorded } from './durable/journal.js';

/** Why a handler is queued. */
export interface Cause {
  /** `notified`: by a change in this run. `owed`: by one in an earlier run. `requested`: by the operator. */
  readonly kind: 'notified' | 'owed' | 'requested';
  /** The notifying task's banner, or the flag that stands for one. */
  readonly task: string;
  readonly taskId: number | undefined;
  /** What stands for this notification on the host until its handlers have run. */
  readonly recorded?: Recorded | undefined;
  /** The handler changed the host in an earlier run, and now runs only because another reads its result. */
  readonly changedEarlier?: boolean;
  /** Under `track_handlers`: what the host is to remember once a handler has run. */
  readonly afterHandler?: (() => Promise<void>) | undefined;
}
