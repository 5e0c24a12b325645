import { UserError } from '../errors/user-error.js';
import { TemplateText, type RawValue } from '../values/raw-value.js';
import type { Value } from '../values/value.js';
import { writtenText } from './fields.js';
import { includeTarget } from './include-arguments.js';
import { loadInclusion, type Inclusion } from './include.js';
import type { Sources } from './loading.js';
import { metaActionOf } from './meta-actions.js';
import type { Node, Play, Task } from './tree.js';
import { nodesOf } from './walk.js';

/** All that can be known of a play before it runs: its tasks, with dynamic includes of a literal target opened. */
export interface Outline {
  /** In the order written, handlers last. A dependency that is repeated under the same keywords is there once. */
  readonly tasks: readonly OutlinedTask[];
  /** The play's own, then those that includes will add. */
  readonly handlers: readonly Task[];
  /** Includes whose target is a template or does not load, so that the play may hold more than this. */
  readonly closedIncludes: readonly ClosedInclude[];
}

export interface OutlinedTask {
  readonly task: Task;
  /** The dynamic includes that lead to it, outermost first. */
  readonly includes: readonly Task[];
  /** Nothing on the way to it can skip it or catch its failure. */
  readonly unguarded: boolean;
}

export interface ClosedInclude {
  readonly task: Task;
  readonly error: UserError | undefined;
}

type Path = Omit<OutlinedTask, 'task'>;

export function outlinePlay(play: Play, sources: Sources): Outline {
  const tasks: OutlinedTask[] = [];
  const handlers = [...play.handlers];
  const closedIncludes: ClosedInclude[] = [];
  const opened = new Set<string>();
  let mayHaveEnded = false;

  const visit = (node: Node, path: Path): void => {
    if (node.kind === 'task') return visitTask(node, path);
    const guarded = { ...path, unguarded: false };
    if (node.kind === 'role') return node.body.forEach((child) => visit(child, path));
    if (node.repeats) return;
    for (const child of node.body) visit(child, node.rescue.length > 0 ? guarded : path);
    for (const child of node.rescue) visit(child, guarded);
    for (const child of node.always) visit(child, path);
  };

  const visitTask = (task: Task, { includes, unguarded: reached }: Path): void => {
    const unguarded = reached && !mayHaveEnded && !isGuarded(task);
    tasks.push({ task, includes, unguarded });
    mayHaveEnded ||= metaActionOf(task)?.startsWith('end_') === true;
    if (!task.action.directive?.startsWith('include')) return;
    const inclusion = open(task);
    for (const handler of inclusion?.handlers ?? []) handlers.push(handler);
    for (const child of inclusion?.nodes ?? []) visit(child, { includes: [...includes, task], unguarded });
  };

  // Each include as written is opened once, which ends recursion and keeps shared roles from multiplying.
  const open = (task: Task): Inclusion | undefined => {
    const place = `${task.position.file.path}:${task.position.offset}`;
    if (opened.has(place)) return undefined;
    opened.add(place);
    const outcome = openLiteral(task, play, sources);
    if (outcome !== undefined && !(outcome instanceof UserError)) return outcome;
    closedIncludes.push({ task, error: outcome });
    return undefined;
  };

  for (const node of nodesOf(play)) visit(node, { includes: [], unguarded: true });
  for (const handler of handlers) visit(handler, { includes: [], unguarded: false });
  return { tasks, handlers, closedIncludes };
}

/** Those that no dynamic include leads to, which are all that Ansible reads before the run. */
export function staticTasksOf({ tasks }: Outline): Task[] {
  return tasks.filter(({ includes }) => includes.length === 0).map(({ task }) => task);
}

function isGuarded({ scope, loop, failedWhen, subscribe, triggers }: Task): boolean {
  const mayIgnoreErrors = (scope.keywords.get('ignore_errors')?.value ?? false) !== false;
  return scope.when.length > 0 || failedWhen.length > 0 || mayIgnoreErrors || Boolean(loop ?? subscribe ?? triggers);
}

function openLiteral(task: Task, play: Play, sources: Sources): Inclusion | UserError | undefined {
  if ([...task.action.args.values()].some((value) => value instanceof TemplateText)) return undefined;
  const asWritten = (raw: RawValue): Value => (raw === null ? null : writtenText(raw));
  try {
    const target = includeTarget(task.action, asWritten, sources.settings.privateRoleVars);
    return loadInclusion(
      { task, target: { ...target, applied: undefined }, loopVariables: new Map() },
      sources,
      play,
      play.roles,
    );
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}
