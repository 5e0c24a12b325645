import { isFailure, type RunEvent } from '../../engine/events.js';
import { toText } from '../../values/print.js';
import type { Dict } from '../../values/value.js';
import { oneLine, printable } from '../printable.js';
import type { Printer } from '../reporter.js';
import type { Style } from '../style.js';
import { ConsoleReporter, type Console } from './console-reporter.js';
import { diffText, shownDiffs } from './diff-text.js';
import { errorBlock } from './error-block.js';
import { LiveLines } from './live-lines.js';
import type { ConsoleOptions } from './options.js';
import type { ResultEvent } from './result-line.js';
import { resultYaml } from './result-yaml.js';
import { isCensored, resultJson, shownKeys, withoutInternals } from './shown-result.js';

/** Modules whose output is printed as it is, and not as JSON. */
const COMMANDS = /^(?:ansible\.(?:builtin|legacy|windows)\.)?(?:command|shell|raw|win_command|win_shell)$/;
const WORDS = { ok: 'SUCCESS', changed: 'CHANGED', skipped: 'SKIPPED', failed: 'FAILED', unreachable: 'UNREACHABLE' };
const INDENT = 4;

/** Prints one result for each host and no banners, as Ansible's callbacks `minimal` and `oneline` do. */
export class ShortConsole implements Console {
  private readonly notices: ConsoleReporter;
  private readonly live = new LiveLines();
  private readonly errorsShown = new Set<string>();

  constructor(
    private readonly form: 'minimal' | 'oneline',
    private readonly printer: Printer,
    private readonly style: Style,
    private readonly options: ConsoleOptions,
  ) {
    this.notices = new ConsoleReporter(printer, style, options);
  }

  report(event: RunEvent): void {
    // Only Ansible's default callback tells how an async job gets on.
    if (event.kind === 'message' && event.text.startsWith('ASYNC ')) return;
    if (event.kind === 'warning' || event.kind === 'message') this.notices.report(event);
    else if (event.kind === 'run-end')
      this.notices.report({ ...event, handlers: { ...event.handlers, plan: undefined } });
    else if (event.kind === 'output') this.printer.out(this.live.add(event.host, event.text));
    else if (event.kind === 'item-result') this.reportDiffs(event);
    else if (event.kind === 'host-result') this.result(event);
  }

  reportDiffs(event: ResultEvent): void {
    if (this.form === 'minimal') this.printer.out(diffText(shownDiffs(event), this.options.diffContext, this.style));
  }

  private result(event: ResultEvent): void {
    this.printer.out(this.live.end(event.host));
    this.reportDiffs(event);
    const error = isFailure(event) && this.form === 'minimal' ? errorBlock(event) : undefined;
    if (error !== undefined && !this.errorsShown.has(error)) {
      this.errorsShown.add(error);
      this.printer.out(this.style.line(error, 'failed'));
    }
    const texts =
      event.status === 'skipped' ? [WORDS.skipped] : this.form === 'minimal' ? [this.block(event)] : this.lines(event);
    for (const text of texts) this.printer.out(this.style.line(`${oneLine(event.host)} | ${text}`, event.status));
  }

  private block(event: ResultEvent): string {
    const { status, result, task } = event;
    if (isCommand(event)) {
      const output = ['stdout', 'stderr', 'msg'].map((key) => field(result, key)).join('');
      return `${WORDS[status]} | rc=${exitCodeOf(result)} >>\n${printable(output.replaceAll('\r\n', '\n'))}`;
    }
    const { verbosity, callbackResultFormat } = this.options;
    const shown = isFailure(event) ? withoutInternals(result, verbosity) : shownKeys(result, task, verbosity);
    return `${heading(event)} => ${callbackResultFormat === 'yaml' ? resultYaml(shown) : resultJson(shown, INDENT)}`;
  }

  /** A command that failed gets two. */
  private lines(event: ResultEvent): string[] {
    const { status, result } = event;
    if (status === 'unreachable') return [`${heading(event)}: ${oneLine(field(result, 'msg'))}`];
    const json = resultJson(withoutInternals(result, this.options.verbosity), event.showsResult ? INDENT : 0);
    const whole = `${heading(event)} => ${json.replaceAll('\n', '')}`;
    if (!isCommand(event)) return [whole];
    const stderr = field(result, 'stderr');
    const output = `(stdout) ${field(result, 'stdout')}${stderr && ` (stderr) ${stderr}`}`;
    return [
      `${WORDS[status]} | rc=${exitCodeOf(result)} | ${oneLine(output)}`,
      ...(status === 'failed' ? [whole] : []),
    ];
  }
}

function heading(event: ResultEvent): string {
  return `${WORDS[event.status]}${isFailure(event) ? '!' : ''}`;
}

function isCommand({ task, status, result }: ResultEvent): boolean {
  return COMMANDS.test(task.action) && status !== 'unreachable' && !result.has('ansible_job_id') && !isCensored(result);
}

function exitCodeOf(result: Dict): string {
  return oneLine(field(result, 'rc')) || '-1';
}

function field(result: Dict, key: string): string {
  return toText(result.get(key) ?? '');
}
