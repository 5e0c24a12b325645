import { isFailure, type Diff, type RunEvent } from '../../engine/events.js';
import { lineAndColumn } from '../../errors/position.js';
import { causeOf } from '../../report/review/failures.js';

/** They steer a run, and each tool reports that in its own way. What they bring in is compared. */
const STEERING = /^(?:ansible\.(?:builtin|legacy)\.)?(?:meta|include_tasks|include_role)$/;

/** A result of a task or of one item, from either tool. */
export interface Observation {
  readonly kind: 'task' | 'item';
  readonly host: string;
  readonly name: string;
  readonly action: string;
  /** `path:line` */
  readonly place: string;
  readonly status: string;
  /** Why it failed. */
  readonly message: string;
  readonly diffs: readonly Diff[];
}

export interface TaskResult extends Observation {
  /** The status of each item. */
  readonly items: readonly string[];
}

/** What one tool made of each task on each host, in order. */
export class Results {
  readonly tasks: TaskResult[] = [];
  private readonly items = new Map<string, Observation[]>();

  add(observation: Observation): void {
    const { kind, host, action, status, message } = observation;
    if (STEERING.test(action) && !(kind === 'task' && status === 'failed')) return;
    const items = this.items.get(host) ?? [];
    if (kind === 'item') {
      items.push(observation);
      this.items.set(host, items);
      return;
    }
    this.items.delete(host);
    this.tasks.push({
      ...observation,
      message: items.find((item) => item.message !== '')?.message ?? message,
      diffs: items.length > 0 ? items.flatMap(({ diffs }) => diffs) : observation.diffs,
      items: items.map((item) => item.status),
    });
  }

  follow(event: RunEvent): void {
    if (event.kind !== 'host-result' && event.kind !== 'item-result') return;
    const { host, status, task, result, diffs } = event;
    this.add({
      kind: event.kind === 'host-result' ? 'task' : 'item',
      host,
      name: task.name,
      action: task.action,
      place: `${task.position.file.path}:${lineAndColumn(task.position).line}`,
      status,
      message: isFailure(event) ? causeOf(event) : '',
      diffs: status === 'changed' || result.get('changed') === true ? diffs : [],
    });
  }
}
