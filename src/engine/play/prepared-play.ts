import { handlerOf, type Handler } from '../../handlers/handler.js';
import { checkHandlerReferences, checkTriggerNames } from '../../handlers/references.js';
import { Subscriptions } from '../../handlers/subscriptions.js';
import { HandlerTable } from '../../handlers/table.js';
import { Wiring } from '../../handlers/wiring.js';
import { outlinePlay, type Outline } from '../../playbook/outline.js';
import type { Play, Task } from '../../playbook/tree.js';
import { toText } from '../../values/print.js';
import type { Project } from '../run.js';
import { PlayVariables } from '../../vars/play-variables.js';

/** A play with all that can be known of it before it runs. */
export interface PreparedPlay {
  readonly play: Play;
  readonly outline: Outline;
  /** The table as it will be once every include that could be opened has run. */
  readonly fullTable: HandlerTable;
  readonly subscriptions: Subscriptions;
  wiring(): Wiring;
}

/** Refuses a play whose `after`, `only`, `subscribe` or `triggers` cannot work. */
export function preparePlay(play: Play, project: Project): PreparedPlay {
  const outline = outlinePlay(play, project.sources);
  const tasks = outline.tasks.map(({ task }) => task);
  const fullTable = new HandlerTable(
    nameHandlers(outline.handlers, new PlayVariables(project.variables, play, play.publicRoles)),
  );
  checkHandlerReferences(tasks, fullTable);
  checkTriggerNames(tasks, play);
  let wiring: Wiring | undefined;
  return {
    play,
    outline,
    fullTable,
    subscriptions: new Subscriptions(tasks),
    wiring: () => (wiring ??= new Wiring(play, fullTable, tasks)),
  };
}

export function nameHandlers(tasks: readonly Task[], variables: PlayVariables): Handler[] {
  return tasks.map((task) =>
    handlerOf(task, (name) => toText(variables.templater(undefined, task.scope).resolve(name) ?? '')),
  );
}
