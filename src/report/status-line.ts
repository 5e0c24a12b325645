import type { RunEvent } from '../engine/events.js';
import { Progress } from './progress.js';
import type { Reporter } from './reporter.js';
import type { Screen } from './screen.js';

/** Drawn by the clock and not by events, so that it costs the same however fast the run goes. */
const REDRAW_MILLISECONDS = 200;

/** Keeps the run's progress on the last line of a terminal. */
export class StatusLine implements Reporter {
  private readonly progress = new Progress();
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly screen: Screen,
    columns: () => number,
  ) {
    // The last column stays empty: some terminals move to the next row once it is written.
    const draw = (): void => screen.setStatus(this.progress.line(columns() - 1, performance.now()));
    this.timer = setInterval(draw, REDRAW_MILLISECONDS).unref();
  }

  report(event: RunEvent): void {
    this.progress.follow(event, performance.now());
    if (event.kind === 'recap' || event.kind === 'run-end') this.screen.setStatus('');
  }

  close(): void {
    clearInterval(this.timer);
    this.screen.setStatus('');
  }
}
