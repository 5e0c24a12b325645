import { describePosition } from '../errors/position.js';
import { didYouMean } from '../errors/suggest.js';
import { LoadError } from '../errors/user-error.js';
import { writtenName } from '../playbook/selection.js';
import type { Reference, Task } from '../playbook/tree.js';

/** Which tasks of a play subscribe to which. Tasks are known by name, since an include loads its own anew. */
export class Subscriptions {
  private readonly tasksByName = new Map<string, Task[]>();
  private readonly subscribersBySource = new Map<string, Task[]>();
  private readonly sourcesByPlace = new Map<string, readonly string[]>();

  /** `tasks` are in the order written. A reference that does not name one earlier task is refused. */
  constructor(tasks: readonly Task[]) {
    this.admit(tasks);
  }

  /** Takes in the tasks of an include that could not be opened before the run. */
  addIncluded(tasks: readonly Task[]): void {
    const isKnown = (task: Task): boolean =>
      this.sourcesByPlace.has(placeOf(task)) ||
      (this.tasksByName.get(writtenName(task) ?? '') ?? []).some((other) => placeOf(other) === placeOf(task));
    this.admit(tasks.filter((task) => !isKnown(task)));
  }

  sourcesOf(subscriber: Task): readonly string[] {
    return subscriber.subscribe ? (this.sourcesByPlace.get(placeOf(subscriber)) ?? []) : [];
  }

  subscribersOf(source: Task): readonly Task[] {
    return (source.scope.inHandlers ? undefined : this.subscribersBySource.get(writtenName(source) ?? '')) ?? [];
  }

  private admit(tasks: readonly Task[]): void {
    const own = tasks.filter(({ scope }) => !scope.inHandlers);
    for (const task of own) {
      const name = writtenName(task);
      if (name !== undefined) append(this.tasksByName, name, task);
    }
    own.forEach((task, index) => {
      if (task.subscribe === undefined) return;
      const { whole, names } = task.subscribe;
      const references = whole && this.tasksByName.has(whole.name) ? [whole] : names;
      for (const reference of references) {
        this.check(reference, task, (source) => own.includes(source, index));
        append(this.subscribersBySource, reference.name, task);
      }
      this.sourcesByPlace.set(
        placeOf(task),
        references.map(({ name }) => name),
      );
    });
  }

  private check({ name, position }: Reference, subscriber: Task, isNotEarlier: (source: Task) => boolean): void {
    const [source, twin] = this.tasksByName.get(name) ?? [];
    if (source === undefined) {
      const hint = didYouMean(name, this.tasksByName.keys());
      throw new LoadError(`no task of this play is named "${name}"`, { position, hint });
    }
    if (twin !== undefined) {
      const hint = `rename the one at ${describePosition(source.position)} or at ${describePosition(twin.position)}`;
      throw new LoadError(`two tasks of this play are named "${name}"`, { position, hint });
    }
    if (source === subscriber) throw new LoadError('a task cannot subscribe to itself', { position });
    if (isNotEarlier(source)) {
      throw new LoadError(`"${name}" comes later, and a task can subscribe only to earlier ones`, { position });
    }
  }
}

export function placeOf({ position }: Task): string {
  return `${position.file.path}:${position.offset}`;
}

function append(lists: Map<string, Task[]>, key: string, task: Task): void {
  const list = lists.get(key);
  if (list) list.push(task);
  else lists.set(key, [task]);
}
