import type { RunEvent, TaskInfo } from '../engine/events.js';
import { describePosition } from '../errors/position.js';
import { oneLine } from './printable.js';
import type { Printer, Reporter } from './reporter.js';
import type { Style } from './style.js';

const TASKS_SHOWN = 20;
const HEADINGS = ['time', 'slowest', 'runs', 'round trips'];

interface TaskCost {
  readonly task: TaskInfo;
  /** While at least one host was running it. */
  milliseconds: number;
  slowest: number;
  runs: number;
  roundTrips: number;
  readonly running: Set<string>;
  busySince: number;
}

/** `--profile`: ends the run with its slowest tasks. */
export class Profile implements Reporter {
  private readonly costs = new Map<number, TaskCost>();
  private readonly start: number;

  constructor(
    private readonly printer: Printer,
    private readonly style: Style,
    private readonly now: () => number = () => performance.now(),
  ) {
    this.start = now();
  }

  report(event: RunEvent): void {
    if (event.kind === 'host-start') {
      const cost = this.costOf(event.task);
      if (cost.running.size === 0) cost.busySince = this.now();
      cost.running.add(event.host);
    } else if (event.kind === 'host-result') {
      const cost = this.costOf(event.task);
      if (cost.running.delete(event.host) && cost.running.size === 0) cost.milliseconds += this.now() - cost.busySince;
      cost.slowest = Math.max(cost.slowest, event.cost.milliseconds);
      cost.roundTrips += event.cost.roundTrips;
      if (event.status !== 'skipped' || event.cost.roundTrips > 0) cost.runs++;
    } else if (event.kind === 'run-end' && this.costs.size > 0) {
      this.printer.out(this.table());
    }
  }

  private costOf(task: TaskInfo): TaskCost {
    let cost = this.costs.get(task.id);
    if (cost === undefined) {
      cost = { task, milliseconds: 0, slowest: 0, runs: 0, roundTrips: 0, running: new Set(), busySince: 0 };
      this.costs.set(task.id, cost);
    }
    return cost;
  }

  private table(): string {
    const costs = [...this.costs.values()].filter(({ runs }) => runs > 0);
    const slowest = costs.sort((one, other) => other.milliseconds - one.milliseconds).slice(0, TASKS_SHOWN);
    const roundTrips = costs.reduce((sum, cost) => sum + cost.roundTrips, 0);
    return [
      this.style.banner('SLOWEST TASKS').slice(1),
      row(HEADINGS, 'task'),
      ...slowest.map(({ task, ...cost }) =>
        row(
          [seconds(cost.milliseconds), seconds(cost.slowest), String(cost.runs), String(cost.roundTrips)],
          oneLine(`${task.name} (${describePosition(task.position)})`),
        ),
      ),
      row([seconds(this.now() - this.start), '', '', String(roundTrips)], 'the whole run'),
      '\n',
    ].join('');
  }
}

function row(cells: readonly string[], last: string): string {
  const widths = [10, 10, 7, 13];
  return `${cells.map((cell, column) => ` ${cell}`.padStart(widths[column] ?? 0)).join('')}  ${last}\n`;
}

function seconds(milliseconds: number): string {
  return `${(milliseconds / 1000).toFixed(3)}s`;
}
