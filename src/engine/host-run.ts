import type { Handler } from '../handlers/handler.js';
import { HandlerQueue } from '../handlers/queue.js';
import type { Role, Task } from '../playbook/tree.js';
import type { Dict } from '../values/value.js';
import type { Cause } from './handling/cause.js';
import { Cursor, type Guide } from './cursor.js';
import { ChangeLog } from './handling/firing.js';

/** One host's state in one play. */
export class HostRun implements Guide {
  readonly cursor = new Cursor([], this);
  readonly queue = new HandlerQueue<Cause>();
  readonly changes = new ChangeLog();
  /** Registered results as handlers see them, where a raised debt makes an unchanged task count as changed. */
  readonly raisedResults = new Map<string, Dict>();
  /** Set once it has failed, been lost or been ended: the reason for any handler that it then misses. */
  leftBecause: string | undefined;
  /** Also where a `rescue` made up for it. */
  hasFailed = false;
  private readonly rolesWithTasksRun = new Set<string>();
  private readonly finishedRoles = new Set<string>();

  constructor(
    readonly name: string,
    private readonly selects: (task: Task, host: string) => boolean,
  ) {}

  stopsAt(stop: Task | Handler): boolean {
    return stop.kind === 'handler' ? this.queue.isDue(stop) : this.selects(stop, this.name);
  }

  entersRole({ allowsDuplicates, identity }: Role): boolean {
    return allowsDuplicates || !this.finishedRoles.has(identity);
  }

  /** A role whose tasks were all skipped has not run, and runs where it is next named. */
  leaveRole({ identity }: Role): void {
    if (this.rolesWithTasksRun.has(identity)) this.finishedRoles.add(identity);
  }

  noteRun({ scope: { role } }: Task): void {
    if (role) this.rolesWithTasksRun.add(role.identity);
  }
}
