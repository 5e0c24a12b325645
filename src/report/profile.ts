import type { RunEvent } from '../engine/events.js';
import { describePosition } from '../errors/position.js';
import { oneLine } from './printable.js';
import type { Printer, Reporter } from './reporter.js';
import type { Style } from './style.js';
import { TaskCosts } from './task-costs.js';

const TASKS_SHOWN = 20;
const HEADINGS = ['time', 'slowest', 'runs', 'round trips'];

/** `--profile`: ends the run with its slowest tasks. */
export class Profile implements Reporter {
  private readonly costs = new TaskCosts();
  private readonly start: number;

  constructor(
    private readonly printer: Printer,
    private readonly style: Style,
    private readonly now: () => number = () => performance.now(),
  ) {
    this.start = now();
  }

  report(event: RunEvent): void {
    this.costs.follow(event, this.now());
    if (event.kind === 'run-end' && !this.costs.isEmpty) this.printer.out(this.table());
  }

  private table(): string {
    const costs = this.costs.slowestFirst();
    const slowest = costs.slice(0, TASKS_SHOWN);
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
