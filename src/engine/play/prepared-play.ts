import type { PreparedPlay } from '../../handlers/contract.js';
import { handlerOf, type Handler } from '../../handlers/handler.js';
import { checkHandlerReferences, checkTriggerNames } from '../../handlers/references.js';
import { Subscriptions } from '../../handlers/subscriptions.js';
import { HandlerTable } from '../../handlers/table.js';
import { outlinePlay } from '../../playbook/outline.js';
import type { Play, Task } from '../../playbook/tree.js';
import { toText } from '../../values/print.js';
import type { Project } from '../run.js';
import { PlayVariables } from '../../vars/play-variables.js';

export type { PreparedPlay };

/** Refuses a play whose `after`, `only`, `subscribe` or `triggers` cannot work. */
export function preparePlay(play: Play, project: Project): PreparedPlay {
  const outline = outlinePlay(play, project.sources);
  const tasks = outline.tasks.map(({ task }) => task);
  const fullTable = new HandlerTable(
    nameHandlers(outline.handlers, new PlayVariables(project.variables, play, play.roles)),
  );
  checkHandlerReferences(tasks, fullTable);
  checkTriggerNames(tasks, play);
  return { play, outline, fullTable, subscriptions: new Subscriptions(tasks) };
}

export function nameHandlers(tasks: readonly Task[], variables: PlayVariables): Handler[] {
  return tasks.map((task) =>
    handlerOf(task, (name) => toText(variables.templater(undefined, task.scope).resolve(name) ?? '')),
  );
}
