import type { PreparedPlay } from '../../engine/play/prepared-play.js';
import { shadowOf } from '../../handlers/findings.js';
import { literalNotifications } from '../../handlers/notifiers.js';
import { writtenTitle } from '../../playbook/selection.js';
import type { Task } from '../../playbook/tree.js';

/** Tasks, topics and handlers as a Mermaid flowchart, with a box for each play. */
export function handlerGraph(plays: readonly PreparedPlay[]): string[] {
  return ['flowchart LR', ...plays.flatMap((play, index) => playGraph(play, `p${index + 1}`))];
}

function playGraph({ play, outline, fullTable: table, subscriptions }: PreparedPlay, prefix: string): string[] {
  const nodes: string[] = [];
  const edges = new Set<string>();
  const ids = new Map<Task | string, string>();
  const node = (key: Task | string, shape: string): string => {
    const known = ids.get(key);
    if (known !== undefined) return known;
    const id = `${prefix}n${ids.size + 1}`;
    ids.set(key, id);
    nodes.push(id + shape);
    return id;
  };
  const taskNode = (task: Task): string => node(task, `[${label(writtenTitle(task))}]`);
  const topicNode = (topic: string): string => node(topic, `{{${label(topic)}}}`);

  for (const { task, title } of table.inRunOrder()) node(task, `([${label(title)}])`);
  for (const handler of table.handlers) {
    const { task } = handler;
    const shadow = shadowOf(handler, table);
    const topics = task.listen.filter((topic) => table.answer(topic).includes(handler));
    const earlier = task.after.flatMap(({ name }) => table.answer(name)).filter((other) => other !== handler);
    for (const topic of topics) edges.add(`${topicNode(topic)} --> ${taskNode(task)}`);
    for (const other of earlier) edges.add(`${taskNode(other.task)} -. before .-> ${taskNode(task)}`);
    if (shadow) edges.add(`${taskNode(shadow.task)} -. shadows .-> ${taskNode(task)}`);
  }
  for (const { task } of outline.tasks.filter((outlined) => outlined.task.action.directive === undefined)) {
    for (const { name } of literalNotifications(task)) {
      const named = table.named(name);
      if (named) edges.add(`${taskNode(task)} --> ${taskNode(named.task)}`);
      if (!named || table.answer(name).length > 1) edges.add(`${taskNode(task)} --> ${topicNode(name)}`);
    }
    for (const subscriber of subscriptions.subscribersOf(task)) {
      edges.add(`${taskNode(task)} -- fires --> ${taskNode(subscriber)}`);
    }
  }
  return [`  subgraph ${prefix}[${label(play.title)}]`, ...[...nodes, ...edges].map((line) => `    ${line}`), '  end'];
}

/** Mermaid reads `#34;` as that character, and nothing else in a quoted label is then special. */
function label(text: string): string {
  return `"${text.replace(/[^\p{L}\p{N} _.,:/()-]/gu, (character) => `#${character.codePointAt(0)};`)}"`;
}
