import type { Handler } from '../handlers/handler.js';
import { identifyTask, type Origin } from '../handlers/identity.js';
import type { Debt } from '../handlers/journal/journal.js';
import type { Task } from '../playbook/tree.js';
import { isDict, type Dict } from '../values/value.js';
import type { Batch } from './batch.js';
import type { Cause } from './handling/cause.js';
import type { Route, Step } from './cursor.js';
import type { TaskInfo } from './events.js';
import type { HostRun } from './host-run.js';
import { TaskView } from './task/view.js';

/** A host and the step that it stands at. */
export interface Standing {
  readonly host: HostRun;
  readonly step: Step;
}

/** One task on one host, once. */
export class Visit {
  readonly host: HostRun;
  readonly route: Route;
  readonly position: readonly number[];
  readonly handler: Handler | undefined;
  /** In a handler, or in what it includes: why it runs. */
  readonly causes: readonly Cause[];
  /** Set if `subscribe` has fired: the debts that it pays, which may be none. */
  readonly firing: readonly Debt[] | undefined;
  /** Done when the task has succeeded, and for an include, all that it included. */
  readonly afterwards: (() => Promise<void>)[] = [];
  /** Under `run_once`, the visits of the hosts that this one stands for. */
  followers: readonly Visit[] | undefined;
  roundTrips = 0;
  /** Calls of its module that have begun to change the host, whatever `changed_when` or a later fault made of them. */
  changesBegun = 0;
  private cachedView: TaskView | undefined;

  /** Takes the step. */
  constructor(
    readonly batch: Batch,
    { host, step }: Standing,
    readonly task: Task,
    readonly info: TaskInfo,
  ) {
    host.cursor.take();
    this.host = host;
    this.route = step.route;
    this.position = step.position;
    this.handler = step.stop.kind === 'handler' ? step.stop : undefined;
    this.causes = this.handler ? host.queue.begin(this.handler) : step.route.causes;
    if (task.register) host.raisedResults.delete(task.register);
    this.firing = firingOf(batch, { host, step }, task);
  }

  /** Throws if the host's variables cannot be put together, as when a vars file is missing. */
  get view(): TaskView {
    return (this.cachedView ??= TaskView.of(this.batch, this.host, this.task));
  }

  get origin(): Origin {
    return { task: identifyTask(this.task, this.batch.play), via: this.route.includes.map((entered) => entered.via()) };
  }

  /** Lets handlers see a registered result, and each of its items, as changed. */
  showAsChanged(register: string, result: Dict): void {
    const changed = (part: Dict): Dict => new Map(part).set('changed', true);
    const items = result.get('results');
    const shown = changed(result);
    if (Array.isArray(items))
      shown.set(
        'results',
        items.map((item) => (isDict(item) ? changed(item) : item)),
      );
    this.host.raisedResults.set(register, shown);
  }

  async wrapUp(): Promise<void> {
    for (const work of this.afterwards.splice(0)) await work();
  }
}

export function firingOf({ prepared, play }: Batch, { host, step }: Standing, task: Task): Debt[] | undefined {
  if (task.subscribe === undefined) return undefined;
  const sources = prepared.subscriptions.sourcesOf(task);
  return host.changes.firing(sources, step.route.includes, () => identifyTask(task, play).digest);
}
