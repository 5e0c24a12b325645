import type { Settings } from '../config/settings.js';
import type { RunEvent } from '../engine/events.js';
import { ConsoleReporter } from './console/console-reporter.js';
import type { Reporter } from './reporter.js';
import { Screen } from './screen.js';
import { Style } from './style.js';

export interface DisplayOptions {
  readonly check: boolean;
  readonly withheldExtraVars: boolean;
  readonly profile: boolean;
  readonly eventsFile: string | undefined;
}

/** All that follows a run of a command: the console, and what the flags and the terminal add to it. */
export class Display implements Reporter {
  constructor(
    private readonly screen: Screen,
    private readonly reporters: readonly Reporter[],
  ) {}

  report(event: RunEvent): void {
    for (const reporter of this.reporters) reporter.report(event);
  }

  drained(): Promise<void> | undefined {
    return this.reporters.reduce((waiting, reporter) => waiting ?? reporter.drained?.(), this.screen.drained());
  }

  /** Keeps the screen still while the operator is asked something. */
  aside<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
    return this.screen.aside(ask);
  }

  async close(): Promise<void> {
    for (const reporter of this.reporters) await reporter.close?.();
    await this.screen.finished();
  }
}

export async function openDisplay(settings: Settings, options: DisplayOptions): Promise<Display> {
  const { stdout, stderr, env } = process;
  const screen = new Screen(stdout, stderr);
  const isTerminal = stdout.isTTY && env['TERM'] !== 'dumb';
  const style = new Style(settings.forceColor || (isTerminal && !settings.nocolor), () => stdout.columns);
  return new Display(screen, [new ConsoleReporter(screen, style, { ...settings, ...options })]);
}
