import type { Settings } from '../config/settings.js';
import { describeFault, type ErrorDetails } from '../errors/user-error.js';
import { ConsoleReporter } from '../report/console/console-reporter.js';
import { stdoutStyle } from '../report/display.js';
import { oneLine, printable } from '../report/printable.js';
import type { Reporter } from '../report/reporter.js';
import { Screen } from '../report/screen.js';
import type { Style } from '../report/style.js';

/** All that a test prints: its own lines, between those of its playbooks. */
export class Terminal {
  readonly style: Style;
  private readonly screen = new Screen(process.stdout, process.stderr);
  private readonly warned = new Set<string>();

  constructor(settings: Settings) {
    this.style = stdoutStyle(settings);
  }

  heading(title: string): void {
    this.out(`\n${this.style.line(`==> ${oneLine(title)}`, 'verbose')}`);
  }

  say(text: string): void {
    this.out(`${printable(text)}\n`);
  }

  /** Whole lines that are safe to print. */
  out(text: string): void {
    this.screen.out(text);
  }

  /** Once, though every playbook of a test may give cause for it. */
  warn(warning: ErrorDetails & { readonly message: string }): void {
    const text = `[WARNING]: ${printable(describeFault(warning))}`;
    if (!this.warned.has(text)) this.screen.err(this.style.line(text, 'warning'));
    this.warned.add(text);
  }

  forgetWarnings(): void {
    this.warned.clear();
  }

  error(text: string): void {
    this.screen.err(this.style.line(`[ERROR]: ${printable(text)}`, 'failed'));
  }

  reporter(settings: Settings, check: boolean): Reporter {
    const reporter = new ConsoleReporter(this.screen, this.style, { ...settings, check });
    return { report: (event) => (event.kind === 'warning' ? this.warn(event) : reporter.report(event)) };
  }

  drained(): Promise<void> | undefined {
    return this.screen.drained();
  }

  finished(): Promise<unknown> {
    return this.screen.finished();
  }
}
