import type { Position } from '../errors/position.js';
import { LoadError, UserError } from '../errors/user-error.js';
import { isRawDict, type RawDict, type RawValue } from '../values/raw-value.js';
import { SourceDict } from '../yaml/source-nodes.js';
import { contentOf, overlaid } from './fields.js';
import type { IncludeTarget } from './include-arguments.js';
import type { Loading, Sources } from './loading.js';
import { loadRole } from './roles/load-role.js';
import { handlersIn } from './roles/repeats.js';
import { validate } from './schema/validate.js';
import { inheritWithVars, withLayer } from './scope.js';
import { enterTaskFile } from './task-file.js';
import { startLoading } from './task-list.js';
import type { Node, PlayHead, Role, Scope, Task } from './tree.js';

/** What a dynamic include brings into a play. */
export interface Inclusion {
  /** The file's path, or the role's name. */
  readonly what: string;
  readonly nodes: readonly Node[];
  readonly handlers: readonly Task[];
  readonly roles: readonly Role[];
}

export interface IncludeRequest {
  readonly task: Task;
  readonly target: IncludeTarget;
  /** The variables of the include's loop, which what it includes goes on seeing. */
  readonly loopVariables: RawDict;
}

export function loadInclusion(
  request: IncludeRequest,
  sources: Sources,
  play: PlayHead,
  visibleRoles: readonly Role[],
): Inclusion {
  const { task, target } = request;
  const { position } = task.action;
  const loading = startLoading(sources, play, visibleRoles);
  const { roles } = loading;
  const { outerScope } = task;
  const vars = task.scope.parameters.slice(outerScope.parameters.length);
  const parameters = overlaid(task.position, ...vars, request.loopVariables);
  const outer = {
    ...outerScope,
    isIncluded: true,
    collections: task.scope.collections,
    // Under `hash_behaviour = merge`, a dict of the include still replaces that of a block around it.
    vars: task.scope.vars,
    parameters: withLayer(outerScope.parameters, parameters),
  };
  const scope = applied(request, outer, loading);

  if (target.kind === 'role') {
    const use = { position, how: 'include', vars: parameters, parameters: new Map(), conditions: '' } as const;
    const { nodes } = loadRole(target, use, scope, loading);
    return { what: target.name, nodes, handlers: handlersIn(loading.handlers), roles };
  }
  const { path, scope: inside } = enterTaskFile({ name: target.name, how: 'include', position }, scope, loading);
  const content = contentOf(path, sources.loadData(path, scope));
  if (content.value !== null && !Array.isArray(content.value)) {
    throw new UserError('an included file must hold a list of tasks', { position: content.position });
  }
  const nodes = loading.tasks(content, inside);
  return { what: path, nodes, handlers: handlersIn(loading.handlers), roles };
}

function applied({ task: { action }, target }: IncludeRequest, scope: Scope, loading: Loading): Scope {
  const apply = action.args.get('apply') ?? null;
  if (apply === null) return scope;
  if (!(apply instanceof SourceDict)) throw new LoadError('"apply" must be a mapping', { position: action.position });
  validate('block', apply);
  const rendered = overlaid(apply.position, apply);
  for (const [key, value] of target.applied ?? []) rendered.set(key, writtenAt(apply.valuePosition(key), value));
  return inheritWithVars(scope, rendered, loading);
}

/** The loader wants a place for each mapping of a keyword. */
function writtenAt(position: Position, value: RawValue): RawValue {
  if (Array.isArray(value)) return value.map((item) => writtenAt(position, item));
  return isRawDict(value) ? overlaid(position, value) : value;
}
