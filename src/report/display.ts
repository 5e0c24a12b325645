import type { Settings } from '../config/settings.js';
import type { RunEvent } from '../engine/events.js';
import { runnerArtifacts } from './ansible-runner/environment.js';
import { ConsoleReporter } from './console/console-reporter.js';
import { Profile } from './profile.js';
import type { Printer, Reporter } from './reporter.js';
import { Screen } from './screen.js';
import { StatusLine } from './status-line.js';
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
  const style = stdoutStyle(settings);
  const consoleOptions = { ...settings, ...options };
  const artifacts = runnerArtifacts(env);
  const main =
    artifacts === undefined
      ? new ConsoleReporter(screen, style, consoleOptions)
      : await runnerReporter(screen, artifacts, (printer) => new ConsoleReporter(printer, style, consoleOptions));
  const reporters: Reporter[] = [];
  if (options.eventsFile !== undefined) {
    const { EventLog } = await import('./event-log.js');
    reporters.push(new EventLog(options.eventsFile, (message) => main.report({ kind: 'warning', message })));
  }
  // A terminal of no size is a log that asked for colour, as under `docker run -t` in CI.
  if (isTerminal() && stdout.columns > 0 && artifacts === undefined && !env['CI']) {
    reporters.push(new StatusLine(screen, () => stdout.columns));
  }
  if (options.profile) reporters.push(new Profile(screen, style));
  // The console comes last, so that missed handlers are the last thing on the screen.
  return new Display(screen, [...reporters, main]);
}

export function stdoutStyle({ forceColor, nocolor }: Settings): Style {
  return new Style(forceColor || (isTerminal() && !nocolor), () => process.stdout.columns);
}

function isTerminal(): boolean {
  return process.stdout.isTTY && process.env['TERM'] !== 'dumb';
}

async function runnerReporter(
  screen: Screen,
  artifacts: string,
  consoleOn: (printer: Printer) => ConsoleReporter,
): Promise<Reporter> {
  const { RunnerChannel } = await import('./ansible-runner/channel.js');
  const { RunnerReporter } = await import('./ansible-runner/runner-reporter.js');
  // An event's text must stand between its markers, so it all goes one way.
  const out = (text: string): void => screen.out(text);
  return new RunnerReporter(new RunnerChannel(screen, artifacts, process.env), consoleOn({ out, err: out }));
}
