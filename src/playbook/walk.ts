import type { Node, Play, Task } from './tree.js';

/** Every task under these nodes, in the order written. Dynamic includes are not opened. */
export function tasksIn(nodes: readonly Node[]): Task[] {
  return nodes.flatMap((node) => {
    if (node.kind === 'task') return [node];
    return tasksIn(node.kind === 'role' ? node.body : [...node.body, ...node.rescue, ...node.always]);
  });
}

/** The same, without the repeats of a dependency. */
export function distinctTasksIn(nodes: readonly Node[]): Task[] {
  return nodes.flatMap((node) => {
    if (node.kind === 'task') return [node];
    if (node.kind === 'role') return distinctTasksIn(node.body);
    return node.repeats ? [] : distinctTasksIn([...node.body, ...node.rescue, ...node.always]);
  });
}

export function nodesOf(play: Play): Node[] {
  return [...play.preTasks, ...play.tasks, ...play.postTasks];
}
