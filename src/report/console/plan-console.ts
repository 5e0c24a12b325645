import type { RunEvent } from '../../engine/events.js';
import type { Ending, Printer } from '../reporter.js';
import { Recorder } from '../review/recorder.js';
import type { Style } from '../style.js';
import { ConsoleReporter, type Console } from './console-reporter.js';
import type { ConsoleOptions } from './options.js';
import { planText } from './plan-text.js';
import type { ResultEvent } from './result-line.js';

/** Unless the operator has chosen how many lines stand around a change, a plan has fewer than `--diff`, to fit a screen. */
const [USUAL_CONTEXT, PLAN_CONTEXT] = [3, 2];

/** `--plan`: prints only warnings while the run goes, or all of it from `-v` on, and the plan when it has ended. */
export class PlanConsole implements Console {
  private readonly recorder: Recorder;
  private readonly ordinary: ConsoleReporter;
  private readonly isVerbose: boolean;
  private hasStarted = false;

  constructor(
    private readonly printer: Printer,
    private readonly style: Style,
    options: ConsoleOptions,
  ) {
    this.recorder = new Recorder(
      { subject: '', check: true },
      options.diffContext === USUAL_CONTEXT ? PLAN_CONTEXT : options.diffContext,
    );
    this.ordinary = new ConsoleReporter(printer, style, options);
    this.isVerbose = options.verbosity > 0;
  }

  report(event: RunEvent): void {
    this.recorder.follow(event);
    if (event.kind === 'playbook-start') this.hasStarted = true;
    const isShown = this.isVerbose ? event.kind !== 'run-end' : event.kind === 'warning' || event.kind === 'message';
    if (isShown) this.ordinary.report(event);
  }

  reportDiffs(event: ResultEvent): void {
    if (this.isVerbose) this.ordinary.reportDiffs(event);
  }

  close(ending: Ending): void {
    if (this.hasStarted) this.printer.out(planText(this.recorder.review(ending), this.style));
  }
}
