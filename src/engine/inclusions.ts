import { checkTriggerNames } from '../handlers/references.js';
import { loadInclusion, type IncludeRequest, type Inclusion } from '../playbook/include.js';
import type { Task } from '../playbook/tree.js';
import { tasksIn } from '../playbook/walk.js';
import type { Batch } from './batch.js';
import { nameHandlers } from './play/prepared-play.js';

export interface SharedInclusion extends Inclusion {
  /** Its place among all that the include has brought in, for any host. */
  readonly ordinal: number;
}

/** What the dynamic includes of a batch have loaded. Hosts that include the same thing share it. */
export class Inclusions {
  private readonly byTask = new Map<Task, Map<string, SharedInclusion>>();
  private readonly admitted = new Set<Inclusion>();

  constructor(private readonly batch: Batch) {}

  load(request: IncludeRequest, key: string): SharedInclusion {
    const { run, play, variables } = this.batch;
    const loaded = this.byTask.get(request.task) ?? new Map<string, SharedInclusion>();
    const inclusion = loaded.get(key) ?? {
      ...loadInclusion(request, run.sources, play, variables.roles),
      ordinal: loaded.size,
    };
    this.byTask.set(request.task, loaded.set(key, inclusion));
    return inclusion;
  }

  /** Gives the play its handlers, public variables and subscribers, when the first host enters it. */
  admit(inclusion: Inclusion): void {
    if (this.admitted.has(inclusion)) return;
    this.admitted.add(inclusion);
    const { run, play, prepared, variables, table } = this.batch;
    const tasks = tasksIn(inclusion.nodes);
    checkTriggerNames(tasks, play);
    prepared.subscriptions.addIncluded(tasks);
    if (inclusion.publicRoles.length > 0) variables.roles = [...variables.roles, ...inclusion.publicRoles];
    const included = inclusion.role;
    if (included && !inclusion.publicRoles.includes(included)) variables.privateRoles.push(included);
    const handlers = nameHandlers(inclusion.handlers, variables);
    table.add(handlers);
    run.accountant.expect(handlers);
  }
}
