import type { RunEvent, TaskInfo } from '../engine/events.js';

export interface TaskCost {
  readonly task: TaskInfo;
  /** While at least one host was running it. */
  milliseconds: number;
  slowest: number;
  runs: number;
  roundTrips: number;
  readonly running: Set<string>;
  busySince: number;
}

/** Where a run's time and round trips go. */
export class TaskCosts {
  private readonly costs = new Map<number, TaskCost>();

  get isEmpty(): boolean {
    return this.costs.size === 0;
  }

  follow(event: RunEvent, now: number): void {
    if (event.kind === 'host-start') {
      const cost = this.costOf(event.task);
      if (cost.running.size === 0) cost.busySince = now;
      cost.running.add(event.host);
    } else if (event.kind === 'host-result') {
      const cost = this.costOf(event.task);
      if (cost.running.delete(event.host) && cost.running.size === 0) cost.milliseconds += now - cost.busySince;
      cost.slowest = Math.max(cost.slowest, event.cost.milliseconds);
      cost.roundTrips += event.cost.roundTrips;
      if (event.status !== 'skipped' || event.cost.roundTrips > 0) cost.runs++;
    }
  }

  /** The tasks that ran somewhere. */
  slowestFirst(): TaskCost[] {
    const costs = [...this.costs.values()].filter(({ runs }) => runs > 0);
    return costs.sort((one, other) => other.milliseconds - one.milliseconds);
  }

  private costOf(task: TaskInfo): TaskCost {
    let cost = this.costs.get(task.id);
    if (cost === undefined) {
      cost = { task, milliseconds: 0, slowest: 0, runs: 0, roundTrips: 0, running: new Set(), busySince: 0 };
      this.costs.set(task.id, cost);
    }
    return cost;
  }
}
