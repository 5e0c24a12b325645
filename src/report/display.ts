import type { Settings } from '../config/settings.js';
import type { RunEvent } from '../engine/events.js';
import { UserError } from '../errors/user-error.js';
import { runnerArtifacts } from './ansible-runner/environment.js';
import { ConsoleReporter, type Console } from './console/console-reporter.js';
import { FailureSummary } from './console/failure-summary.js';
import type { ConsoleOptions } from './console/options.js';
import { printable } from './printable.js';
import { Profile } from './profile.js';
import type { Ending, Printer, Reporter } from './reporter.js';
import { Screen } from './screen.js';
import type { SecretMask } from './secrets/mask.js';
import { StatusLine } from './status-line.js';
import { Style } from './style.js';

export interface DisplayOptions {
  /** What a report calls the run. */
  readonly subject: string;
  readonly check: boolean;
  /** For the log, which also hides what `debug` shows. */
  readonly mask: SecretMask | undefined;
  readonly profile?: boolean;
  /** Prints the plan in place of the run. */
  readonly plan?: boolean;
  /** An ad hoc command, whose results have no banners under ansible-runner either. */
  readonly adHoc?: boolean;
  /** More that follow the run. */
  readonly reporters?: readonly Reporter[];
}

/** What is still printed when something else tells of the tasks. */
const NOTICES: ReadonlySet<RunEvent['kind']> = new Set(['warning', 'message', 'run-end']);

/** All that follows a run of a command: the console, and what the flags and the terminal add to it. */
export class Display {
  /** For our own text. It goes to stderr once stdout is lent. */
  readonly own: Printer = {
    out: (text) => (this.isLent ? this.printer.err(text) : this.printer.out(text)),
    err: (text) => this.printer.err(text),
  };
  /** The status line and the console. They get each event last, so that missed handlers end the output. */
  private readonly onScreen: Reporter[] = [];
  private readonly others: Reporter[] = [];
  private readonly lastWords: string[] = [];
  private isLent = false;

  constructor(
    private readonly screen: Screen,
    /** The screen, and the log if there is one. */
    readonly printer: Printer,
    readonly style: Style,
  ) {}

  add(...reporters: Reporter[]): void {
    this.others.push(...reporters);
  }

  addOnScreen(...reporters: Reporter[]): void {
    this.onScreen.push(...reporters);
  }

  report(event: RunEvent): void {
    for (const reporter of this.others) reporter.report(event);
    if (this.isLent && !NOTICES.has(event.kind)) return;
    for (const reporter of this.onScreen) reporter.report(event);
  }

  /** Leaves stdout to a callback plugin, whose output may be one JSON document. */
  lendStdout(): Printer {
    this.isLent = true;
    return this.printer;
  }

  /** An error for the very end, after what reporters print when they close. */
  sayLast(error: string): void {
    this.lastWords.push(error);
  }

  drained(): Promise<void> | undefined {
    return this.others.reduce((waiting, reporter) => waiting ?? reporter.drained?.(), this.screen.drained());
  }

  /** Keeps the screen still while the operator is asked something. */
  aside<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
    return this.screen.aside(ask);
  }

  /** Gives the exit code, which is not 0 if a file that was asked for could not be written. */
  async close(ending: Ending): Promise<number> {
    let { exitCode } = ending;
    if (ending.error !== undefined) this.sayLast(ending.error);
    for (const reporter of [...this.onScreen, ...this.others]) {
      try {
        await reporter.close?.(ending);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        this.sayLast(printable(error.message));
        exitCode ||= error.exitCode;
      }
    }
    await this.screen.finished();
    for (const error of this.lastWords) this.printer.err(`[ERROR]: ${error}\n`);
    await this.screen.finished();
    return exitCode;
  }
}

export async function openDisplay(settings: Settings, options: DisplayOptions): Promise<Display> {
  const screen = new Screen(process.stdout, process.stderr);
  const { logPath, eventsFile, env } = settings;
  const printer =
    logPath === undefined ? screen : (await import('./log-file.js')).withLog(screen, logPath, options.mask);
  const display = new Display(screen, printer, stdoutStyle(settings));
  const { own, style } = display;
  const artifacts = runnerArtifacts(env);
  display.add(...(options.reporters ?? []));
  if (settings.reportFiles.length > 0) {
    const { ReportFiles } = await import('./files/report-files.js');
    display.add(new ReportFiles(settings, options));
  }
  if (eventsFile !== undefined) {
    const { EventLog } = await import('./event-log.js');
    display.add(new EventLog(eventsFile, (message) => display.report({ kind: 'warning', message })));
  }
  if (options.profile) display.add(new Profile(own, style));
  // A terminal of no size is a log that asked for colour, as under `docker run -t` in CI.
  if (isTerminal(settings) && process.stdout.columns > 0 && artifacts === undefined && !env['CI']) {
    display.addOnScreen(new StatusLine(screen, () => process.stdout.columns));
  }
  const { check } = options;
  const form = formOf(settings, options);
  if (form === 'default') display.add(new FailureSummary(own, style));
  const consoleOn = (to: Printer): Promise<Console> => consoleOf(form, to, style, { ...settings, check });
  if (artifacts === undefined) display.addOnScreen(await consoleOn(own));
  else {
    const { RunnerChannel } = await import('./ansible-runner/channel.js');
    const { RunnerReporter } = await import('./ansible-runner/runner-reporter.js');
    // An event's text must stand between its markers, so it all goes one way.
    const oneWay = { out: own.out, err: own.out };
    display.addOnScreen(
      new RunnerReporter(new RunnerChannel(screen, artifacts, env), await consoleOn(oneWay), options.adHoc),
    );
  }
  return display;
}

export function stdoutStyle(settings: Settings): Style {
  return new Style(settings.forceColor || (isTerminal(settings) && !settings.nocolor), () => process.stdout.columns);
}

type Form = 'default' | 'minimal' | 'oneline' | 'plan';

function formOf({ stdoutCallback, env }: Settings, { plan, adHoc }: DisplayOptions): Form {
  if (plan) return 'plan';
  if (adHoc && runnerArtifacts(env) !== undefined) return 'minimal';
  const name = stdoutCallback.replace(/^ansible\.(builtin|legacy)\./, '');
  return name === 'minimal' || name === 'oneline' ? name : 'default';
}

async function consoleOf(form: Form, printer: Printer, style: Style, options: ConsoleOptions): Promise<Console> {
  if (form === 'default') return new ConsoleReporter(printer, style, options);
  if (form === 'plan') return new (await import('./console/plan-console.js')).PlanConsole(printer, style, options);
  return new (await import('./console/short-console.js')).ShortConsole(form, printer, style, options);
}

function isTerminal({ env }: Settings): boolean {
  return process.stdout.isTTY && env['TERM'] !== 'dumb';
}
