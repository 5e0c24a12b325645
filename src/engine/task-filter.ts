import type { Settings } from '../config/settings.js';
import { UserError } from '../errors/user-error.js';
import { writtenText } from '../playbook/fields.js';
import { isSelected, writtenTitle, type TagFilter } from '../playbook/selection.js';
import type { Play, Task } from '../playbook/tree.js';
import { nodesOf, tasksIn } from '../playbook/walk.js';
import { matchesGlob } from '../values/glob.js';
import type { TaskInfo } from './events.js';

/** Gives `undefined` if there is no terminal, unless `orStdin` lets a line of stdin answer. */
export type Prompt = (
  question: string,
  options: { readonly echo: boolean; readonly orStdin?: boolean; readonly signal?: AbortSignal },
) => Promise<string | undefined>;

interface Operator {
  readonly prompt: Prompt;
  readonly stop: AbortSignal;
}

/** Which tasks the operator wants run: by tags, from `--start-at-task` on, and one by one under `--step`. */
export class TaskFilter {
  /** Some tasks of a play may be left out. */
  readonly isPartial: boolean;
  private readonly tags: TagFilter;
  private readonly beforeStart = new Set<Task>();

  constructor(
    { tagsRun, tagsSkip }: Settings,
    private startAt: string | undefined,
    private asks: boolean,
  ) {
    this.tags = { run: tagsRun, skip: tagsSkip };
    this.isPartial = tagsRun.some((tag) => tag !== 'all') || tagsSkip.length > 0 || startAt !== undefined || asks;
  }

  /** The name given to `--start-at-task`, while no play so far has had such a task. */
  get unmatchedStart(): string | undefined {
    return this.startAt;
  }

  enterPlay(play: Play): void {
    const pattern = this.startAt;
    if (pattern === undefined) return;
    const tasks = tasksIn(nodesOf(play));
    const start = tasks.findIndex((task) =>
      [writtenText(task.name ?? ''), writtenTitle(task)].some((name) => name === pattern || matchesGlob(name, pattern)),
    );
    if (start >= 0) this.startAt = undefined;
    for (const task of start >= 0 ? tasks.slice(0, start) : [play.gatherFacts, ...tasks]) this.beforeStart.add(task);
  }

  selects(task: Task): boolean {
    return !this.beforeStart.has(task) && isSelected(task, this.tags);
  }

  /** Under `--step`, the operator's answer. As in Ansible, `meta` is not asked about. */
  confirms(task: TaskInfo, run: Operator): boolean | Promise<boolean> {
    return !this.asks || task.builtin === 'meta' || this.ask(task, run);
  }

  private async ask({ name, isHandler }: TaskInfo, { prompt, stop }: Operator): Promise<boolean> {
    const question = `Perform task: ${isHandler ? 'HANDLER' : 'TASK'}: ${name} (N)o/(y)es/(c)ontinue: `;
    const answer = (await prompt(question, { echo: true, orStdin: true }))?.trim();
    if (stop.aborted) return false;
    if (answer === undefined) throw new UserError(`--step got no answer about "${name}": the input has ended`);
    if (/^c(ontinue)?$/i.test(answer)) this.asks = false;
    return /^(y(es)?|c(ontinue)?)$/i.test(answer);
  }
}
