import type { HandlerAccount } from './account.js';
import type { HostContext, PreparedPlay, RunContext } from './contract.js';
import { DurableHandlers } from './durable/run-records.js';
import { HostHandlers } from './host-handlers.js';
import { HandlerReport, type Departure } from './report.js';

/** The handler rules of a run. The engine reaches them through this, `HostHandlers` and `TaskHandlers`. */
export class RunHandlers {
  readonly report: HandlerReport;
  readonly durable: DurableHandlers;
  private readonly cutShort = new Set<string>();

  constructor(
    readonly context: RunContext,
    plays: readonly PreparedPlay[],
  ) {
    this.report = new HandlerReport(context, plays);
    this.durable = new DurableHandlers(context, plays);
  }

  startPlay({ fullTable }: PreparedPlay): void {
    this.durable.startPlay();
    this.report.expect(fullTable.handlers);
  }

  forHost(host: HostContext): HostHandlers {
    return new HostHandlers(host, this.report, this.durable);
  }

  /** Takes what a host's queue still holds when its batch has ended. */
  drop({ host, queue }: HostHandlers, departure: Departure | undefined): void {
    if (departure && !departure.isIntended) this.cutShort.add(host.name);
    for (const leftover of queue.leftovers(host.batch.table)) {
      this.report.drop(host.name, host.batch, leftover, departure, (cause) =>
        this.durable.drop(host, leftover.handler, cause),
      );
    }
  }

  /** `command` starts a command line that repeats the run. */
  close(command: readonly string[], { ranPlays }: { ranPlays: boolean }): HandlerAccount {
    const { check, handlersOnly } = this.context.options;
    const owed = this.durable.stillOwed({
      ranPlays,
      ranTasks: ranPlays && !check && !handlersOnly,
      cutShort: this.cutShort,
    });
    const account = this.report.close(owed, command);
    return ranPlays ? account : { ...account, plan: undefined };
  }
}
