import type { Handler } from '../handlers/handler.js';
import { checkTriggerNames } from '../handlers/references.js';
import type { HandlerTable } from '../handlers/table.js';
import { loadInclusion, type IncludeRequest, type Inclusion } from '../playbook/include.js';
import type { Task } from '../playbook/tree.js';
import { distinctTasksIn } from '../playbook/walk.js';
import type { OpenPlay } from './play/open-play.js';
import { nameHandlers } from './play/prepared-play.js';
import { refuseMisspeltModules } from './play/unknown-modules.js';

export interface SharedInclusion extends Inclusion {
  /** Its place among all that the include has brought in, for any host. */
  readonly ordinal: number;
  readonly tasks: readonly Task[];
}

/** What the dynamic includes of a batch have loaded. Hosts that include the same thing share it. */
export class Inclusions {
  private readonly byTask = new Map<Task, Map<string, SharedInclusion>>();
  private readonly admitted = new Map<
    Inclusion,
    { readonly handlers: Handler[]; readonly tables: Set<HandlerTable> }
  >();

  constructor(private readonly opened: OpenPlay) {}

  load(request: IncludeRequest, key: string): SharedInclusion {
    const { run, play, variables } = this.opened;
    const loaded = this.byTask.get(request.task) ?? new Map<string, SharedInclusion>();
    const known = loaded.get(key);
    if (known) return known;
    const found = loadInclusion(request, run.sources, play, variables.roles);
    const inclusion = { ...found, ordinal: loaded.size, tasks: distinctTasksIn(found.nodes) };
    refuseMisspeltModules([...inclusion.tasks, ...inclusion.handlers], play, run.sources);
    this.byTask.set(request.task, loaded.set(key, inclusion));
    return inclusion;
  }

  /** A host enters it. Its table gets the handlers, unless another host has already brought them there. */
  admit(inclusion: SharedInclusion, table: HandlerTable): void {
    const admitted = this.admitted.get(inclusion) ?? { handlers: this.admitFirst(inclusion), tables: new Set() };
    this.admitted.set(inclusion, admitted);
    if (!admitted.tables.has(table)) table.add(admitted.handlers);
    admitted.tables.add(table);
  }

  /** Gives the play its public variables and subscribers, and names its handlers. */
  private admitFirst(inclusion: SharedInclusion): Handler[] {
    const { run, play, prepared, variables } = this.opened;
    checkTriggerNames(inclusion.tasks, play);
    prepared.subscriptions.addIncluded(inclusion.tasks);
    variables.addRoles(inclusion.roles);
    const handlers = nameHandlers(inclusion.handlers, variables);
    run.handlers.report.expect(handlers);
    return handlers;
  }
}
