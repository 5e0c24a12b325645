import type { Handler } from '../handlers/handler.js';
import type { HostHandlers } from '../handlers/host-handlers.js';
import type { Departure } from '../handlers/report.js';
import type { Reference, Role, Task } from '../playbook/tree.js';
import { Cursor, type InternalStep, type StepFilter } from './cursor.js';

/** One host's state in one play. */
export class HostRun implements StepFilter {
  readonly cursor = new Cursor([], this);
  /** The flush that ends a section. */
  readonly closingFlush: InternalStep = { kind: 'internal', run: () => this.flush() };
  /** Set once it has failed, been lost or been ended: the reason for any handler that it then misses. */
  departure: Departure | undefined;
  /** Also where a `rescue` made up for it. */
  hasFailed = false;
  /** It has registered the result of a task that check mode could not run. */
  hasUnpredictedResult = false;
  private readonly rolesWithTasksRun = new Set<string>();
  private readonly finishedRoles = new Set<string>();

  constructor(
    readonly name: string,
    readonly handlers: HostHandlers,
    private readonly selects: (task: Task, host: string) => boolean,
  ) {}

  /** Sends the host through the table. Its cursor stops at each handler that is due when it comes to it. */
  async flush(only?: readonly Reference[]): Promise<void> {
    const handlers = await this.handlers.beforeFlush(only);
    if (handlers.length > 0) this.cursor.enter(handlers);
  }

  stopsAt(stop: Task | Handler): boolean {
    return stop.kind === 'handler' ? this.handlers.queue.isDue(stop) : this.selects(stop, this.name);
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
