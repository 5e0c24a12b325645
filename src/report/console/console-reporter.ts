import { basename } from 'node:path';
import type { PlayInfo, RunEvent } from '../../engine/events.js';
import { describeFault } from '../../errors/user-error.js';
import { indented, oneLine, printable } from '../printable.js';
import type { Printer, Reporter } from '../reporter.js';
import type { Style } from '../style.js';
import { accountText } from './account.js';
import { diffText, shownDiffs } from './diff-text.js';
import { errorBlock } from './error-block.js';
import { LiveLines } from './live-lines.js';
import type { ConsoleOptions } from './options.js';
import { customStatsText, recapText } from './recap.js';
import { itemLabel, resultLine, retryLine, type ResultEvent } from './result-line.js';
import { TaskBanners } from './task-banners.js';

/** One way to print a run. */
export interface Console extends Reporter {
  /** Prints only the diffs of a result, for a caller that then reports the result without them. */
  reportDiffs(event: ResultEvent): void;
}

/** Prints a run as Ansible's default callback does, and then the account of its handlers. */
export class ConsoleReporter implements Console {
  private readonly banners: TaskBanners;
  private readonly live = new LiveLines();
  /** Warnings and error blocks are printed once, however many hosts give cause for them. */
  private readonly said = new Set<string>();

  constructor(
    private readonly printer: Printer,
    private readonly style: Style,
    private readonly options: ConsoleOptions,
  ) {
    this.banners = new TaskBanners(options, style);
  }

  report(event: RunEvent): void {
    if (event.kind === 'warning') this.err(this.once(`[WARNING]: ${printable(describeFault(event))}`, 'warning'));
    else if (event.kind === 'host-result' || event.kind === 'item-result') this.result(event);
    else this.out(this.text(event));
  }

  reportDiffs(event: ResultEvent): void {
    const text = diffText(shownDiffs(event), this.options.diffContext, this.style);
    if (text) this.out(this.banners.before(event.task) + text);
  }

  private text(event: Exclude<RunEvent, ResultEvent | { kind: 'warning' }>): string {
    const { style, options, banners } = this;
    switch (event.kind) {
      case 'playbook-start':
        return this.playbookHeading(event.path, event.playCount) + this.dryRunBanner();
      case 'play-start':
        banners.startPlay(event.play);
        return this.playBanner(event.play);
      case 'no-hosts-matched':
        return style.line('skipping: no hosts matched', 'skipped');
      case 'no-hosts-left':
        return style.banner('NO MORE HOSTS LEFT');
      case 'task-start':
        return banners.startTask(event.task, event.hosts);
      case 'host-start':
        return options.showPerHostStart
          ? style.line(oneLine(` [started TASK: ${event.task.name} on ${event.host}]`), 'ok')
          : '';
      case 'retry':
        return this.live.end(event.host) + style.line(retryLine(event, options), 'quiet');
      case 'output': {
        const lines = this.live.add(event.host, event.text);
        return lines && banners.before(event.task) + lines;
      }
      case 'included': {
        const item = event.label === undefined ? '' : ` => ${itemLabel(event.label)}`;
        const line = oneLine(`included: ${event.what} for ${event.hosts.join(', ')}`) + item;
        return banners.beforeLineOf(event.hosts[0]) + style.line(line, 'skipped');
      }
      case 'handler-queued':
        return this.message(`Notification for handler ${oneLine(event.name)} has been saved.`, 2);
      case 'queue-size':
        return '';
      case 'message':
        return this.message(event.text, event.verbosity);
      case 'recap': {
        const custom = options.showCustomStats ? customStatsText(event.customStats, style) : '';
        return recapText(event.hosts, style) + custom + this.dryRunBanner();
      }
      case 'run-end':
        return accountText(event.handlers, style);
    }
  }

  private result(event: ResultEvent): void {
    const { style, options, banners } = this;
    const { status, task } = event;
    const sumsUpItems = event.kind === 'host-result' && event.looped;
    const lastOutput = this.live.end(event.host);
    if (lastOutput) this.out(banners.before(task) + lastOutput);
    this.reportDiffs(event);
    if (status === 'failed' || status === 'unreachable') return this.failure(event, sumsUpItems);
    const shown = { ok: options.displayOkHosts, skipped: options.displaySkippedHosts, changed: true }[status];
    // What an include brought in has a line of its own.
    if (status === 'ok' && task.builtin?.startsWith('include_') && task.builtin !== 'include_vars') return;
    if (!shown || (sumsUpItems && status !== 'skipped')) return;
    this.out(banners.before(task) + style.line(resultLine(event, options), status));
  }

  private failure(event: ResultEvent, sumsUpItems: boolean): void {
    const { style, options, banners } = this;
    const lost = event.kind === 'host-result' && event.status === 'unreachable';
    const showsPath = options.showTaskPathOnFailure && options.verbosity < 2 && event.kind === 'host-result';
    this.out(banners.before(event.task));
    const text = [
      sumsUpItems ? '' : this.once(errorBlock(event), 'failed'),
      showsPath && !sumsUpItems && !lost ? banners.taskPath(event.task) : '',
      // Ansible strips the items from the result of `debug` before it looks for them, and so sums that loop up.
      sumsUpItems && !lost && event.task.builtin !== 'debug'
        ? ''
        : style.line(resultLine(event, options), lost ? 'unreachable' : 'failed'),
    ].join('');
    if (options.displayFailedStderr) this.err(text);
    else this.out(text);
    if (event.kind === 'host-result' && event.ignored) this.out(style.line('...ignoring', 'skipped'));
  }

  private playbookHeading(path: string, playCount: number): string {
    if (this.options.verbosity < 2) return '';
    return this.style.banner(`PLAYBOOK: ${basename(path)}`) + this.message(`${playCount} plays in ${path}`, 2);
  }

  private playBanner({ name, checkMode }: PlayInfo): string {
    const marker = this.options.checkModeMarkers && checkMode ? ' [CHECK MODE]' : '';
    return this.style.banner(name.trim() === '' ? `PLAY${marker}` : `PLAY [${name.trim()}]${marker}`);
  }

  private dryRunBanner(): string {
    return this.options.checkModeMarkers && this.options.check ? this.style.banner('DRY RUN') : '';
  }

  /** What is said at a higher verbosity may quote a host. */
  private message(text: string, verbosity: number): string {
    if (verbosity > this.options.verbosity) return '';
    return verbosity === 0 ? `${printable(text)}\n` : this.style.line(indented(text), 'verbose');
  }

  private once(text: string, tone: 'warning' | 'failed'): string {
    if (this.said.has(text)) return '';
    this.said.add(text);
    return this.style.line(text, tone);
  }

  private out(text: string): void {
    if (text !== '') this.printer.out(text);
  }

  private err(text: string): void {
    if (text !== '') this.printer.err(text);
  }
}
