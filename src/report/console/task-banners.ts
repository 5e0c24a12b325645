import type { PlayInfo, TaskInfo } from '../../engine/events.js';
import { lineAndColumn } from '../../errors/position.js';
import { oneLine } from '../printable.js';
import type { Style } from '../style.js';
import type { ConsoleOptions } from './options.js';

/**
 * Decides when a task's banner is printed. It comes as the task starts, unless the task may have nothing to show
 * or hosts go at their own pace: then it comes before each line that does not follow one of the same task.
 */
export class TaskBanners {
  private lockstep = true;
  private shown: TaskInfo | undefined;
  private readonly taskOfHost = new Map<string, TaskInfo>();
  private latest: TaskInfo | undefined;

  constructor(
    private readonly options: ConsoleOptions,
    private readonly style: Style,
  ) {}

  startPlay(play: PlayInfo): void {
    this.lockstep = play.strategy === 'linear';
    this.shown = undefined;
    this.taskOfHost.clear();
  }

  startTask(task: TaskInfo, hosts: readonly string[]): string {
    this.latest = task;
    if (!this.lockstep) {
      for (const host of hosts) this.taskOfHost.set(host, task);
      return '';
    }
    this.shown = undefined;
    return this.options.displayOkHosts && this.options.displaySkippedHosts ? this.before(task) : '';
  }

  /** The banner that must precede a line about this task, if it is not the last one shown. */
  before(task: TaskInfo): string {
    // In lockstep one banner stands for all hosts, though the name may be rendered differently for each.
    if (this.shown?.id === task.id && (this.lockstep || this.shown.name === task.name)) return '';
    this.shown = task;
    const name = (this.lockstep && this.latest?.id === task.id ? this.latest : task).name.trim();
    const marker = this.options.checkModeMarkers && task.checkMode ? ' [CHECK MODE]' : '';
    const banner = this.style.banner(`${task.isHandler ? 'RUNNING HANDLER' : 'TASK'} [${name}]${marker}`);
    return this.options.verbosity >= 2 ? banner + this.taskPath(task) : banner;
  }

  /** The same, for the task that a host is at. */
  beforeLineOf(host: string | undefined): string {
    const task = this.taskOfHost.get(host ?? '') ?? this.latest;
    return task ? this.before(task) : '';
  }

  taskPath({ position }: TaskInfo): string {
    return this.style.line(`task path: ${oneLine(position.file.path)}:${lineAndColumn(position).line}`, 'quiet');
  }
}
