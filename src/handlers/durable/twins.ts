import { writtenText } from '../../playbook/fields.js';
import type { PlayHead, Task } from '../../playbook/tree.js';
import { distinctTasksIn, nodesOf } from '../../playbook/walk.js';
import { groupBy } from '../../values/group-by.js';
import type { RawValue } from '../../values/raw-value.js';
import { lineOf } from '../../vars/play-magic.js';
import type { IncludeEntry, PreparedPlay } from '../contract.js';
import {
  digestOf,
  digestOfItem,
  digestOfValue,
  identifyTask,
  MARKS,
  type Mark,
  type Origin,
  type TaskIdentity,
} from './identity.js';

interface Placed {
  readonly task: Task;
  readonly play: PlayHead;
}

/** Tells apart the tasks that share an identity, as those of a role that is used twice do. */
export class Twins {
  private readonly known = new WeakMap<Task, TaskIdentity>();
  private readonly marks = new WeakMap<Task, Record<Mark, string>>();
  private readonly groupsByList = new WeakMap<object, Map<string, Placed[]>>();

  constructor(private readonly plays: readonly PreparedPlay[]) {}

  originOf(task: Task, play: PlayHead, includes: readonly IncludeEntry[]): Origin {
    const via = includes.map((entry, depth) => {
      const identity = this.identify({ task: entry.task, play }, includes[depth - 1]);
      if (entry.item === undefined) return identity;
      return {
        ...identity,
        item: digestOfValue(identity.digest, entry.item),
        innerItem: digestOfItem(identity, entry.item),
      };
    });
    return { task: this.identify({ task, play }, includes.at(-1)), via };
  }

  /** A task's twins are among what its include loaded, or else among the tasks of all plays. */
  private identify(placed: Placed, include: IncludeEntry | undefined): TaskIdentity {
    const { task, play } = placed;
    const known = this.known.get(task);
    if (known) return known;
    const marks = { ...this.marksOf(placed) };
    const listed = this.groups(play, include).get(groupKey(placed)) ?? [];
    // A dependency that several roles name is listed once.
    let alike = listed.some((other) => other.task === task) ? listed : [...listed, placed];
    const telling: Mark[] = [];
    for (const mark of MARKS) {
      if (alike.length < 2) break;
      const left = alike.filter((other) =>
        mark === 'order' ? other.task === task : this.marksOf(other)[mark] === marks[mark],
      );
      if (mark === 'order')
        marks.order = String(
          Math.max(
            0,
            alike.findIndex((other) => other.task === task),
          ),
        );
      if (left.length < alike.length) telling.push(mark);
      alike = left;
    }
    const identity = { ...identifyTask(task, play), roles: rolesOf(task), marks, telling };
    this.known.set(task, identity);
    return identity;
  }

  /** Each of many twins is compared with all the others. */
  private marksOf(placed: Placed): Readonly<Record<Mark, string>> {
    const marks = this.marks.get(placed.task) ?? marksOf(placed);
    this.marks.set(placed.task, marks);
    return marks;
  }

  private groups(play: PlayHead, include: IncludeEntry | undefined): Map<string, Placed[]> {
    const list = include?.tasks ?? this.plays;
    let groups = this.groupsByList.get(list);
    if (groups === undefined) {
      const all = include
        ? include.tasks.map((task) => ({ task, play }))
        : this.plays.flatMap((each) => distinctTasksIn(nodesOf(each.play)).map((task) => ({ task, play: each.play })));
      this.groupsByList.set(list, (groups = groupBy(all, groupKey)));
    }
    return groups;
  }
}

export function marksOfPlay({ title, vars, source }: PlayHead): Record<'play' | 'playVars', string> {
  return { play: markOf(title), playVars: markOf([vars, source.get('vars_files') ?? null]) };
}

/** A task that notifies is not mistaken for one that does not. */
function groupKey({ task, play }: Placed): string {
  return `${identifyTask(task, play).digest} ${task.scope.keywords.has('notify')}`;
}

function marksOf({ task, play }: Placed): Record<Mark, string> {
  const { vars, parameters, roleVars, role } = task.scope;
  const ofFiles = new Set(lineOf(role).flatMap((each) => each.vars));
  const ofEntries = roleVars.filter((layer) => !ofFiles.has(layer));
  return {
    ...marksOfPlay(play),
    roles: markOf(rolesOf(task)),
    vars: markOf([...ofEntries, ...vars, ...parameters]),
    order: '0',
  };
}

function markOf(written: RawValue): string {
  return digestOf(writtenText(written)).slice(0, 16);
}

function rolesOf({ scope }: Task): string[] {
  return lineOf(scope.role)
    .map(({ name }) => name)
    .toReversed();
}
