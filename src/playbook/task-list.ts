import { attempt } from '../errors/attempt.js';
import { LoadError, UserError } from '../errors/user-error.js';
import { UndefinedError } from '../values/undefined.js';
import type { SourceDict } from '../yaml/source-nodes.js';
import { contentOf, requireMappings } from './fields.js';
import { includeTarget } from './include-arguments.js';
import type { Loading, Sources } from './loading.js';
import { loadRole } from './roles/load-role.js';
import { validate } from './schema/validate.js';
import { inheritWithVars, variablesAt } from './scope.js';
import { enterTaskFile } from './task-file.js';
import { loadTask } from './task.js';
import type { Block, Keyword, Node, PlayHead, Role, Scope, Task } from './tree.js';

/** `visibleRoles` are those whose variables templated names may already use. */
export function startLoading(sources: Sources, play: PlayHead, visibleRoles: readonly Role[] = []): Loading {
  const loading: Loading = {
    sources,
    play,
    handlers: [],
    roles: [],
    dependencies: new Map(),
    templates: 0,
    tasks: (list, scope) => requireMappings(list, 'task').flatMap((node) => loadNode(node, scope, loading)),
    render(raw, scope) {
      if (raw !== null && typeof raw === 'object') loading.templates++;
      return sources.render(raw, play, [...visibleRoles, ...loading.roles], scope);
    },
  };
  return loading;
}

export function listAt(node: SourceDict, key: string): Keyword {
  return { value: node.get(key) ?? null, position: node.valuePosition(key) };
}

function loadNode(node: SourceDict, scope: Scope, loading: Loading): Node[] {
  if (node.has('block') || node.has('rescue') || node.has('always')) return [loadBlock(node, scope, loading)];
  const task = loadTask(node, scope, loading);
  return task.action.directive?.startsWith('import') ? loadImport(task, node, loading) : [task];
}

function loadBlock(node: SourceDict, outer: Scope, loading: Loading): Block {
  validate('block', node);
  if (!node.has('block')) throw new LoadError('"rescue" and "always" need a "block"', { position: node.position });
  const scope = inheritWithVars(outer, node, loading);
  const part = (key: string): Node[] => loading.tasks(listAt(node, key), scope);
  const block: Block = { kind: 'block', body: part('block'), rescue: part('rescue'), always: part('always') };
  if (!scope.inHandlers || block.rescue.length + block.always.length === 0) return block;
  const position = node.keyPosition(block.rescue.length > 0 ? 'rescue' : 'always');
  loading.sources.warn('as in Ansible, "rescue" and "always" never run in a handler', position);
  return { ...block, rescue: [], always: [] };
}

function loadImport({ action, scope }: Task, node: SourceDict, loading: Loading): Node[] {
  const { sources } = loading;
  const { position } = action;
  const target = attempt(() =>
    includeTarget(action, (raw) => loading.render(raw, scope), sources.settings.privateRoleVars),
  );
  if (target instanceof UndefinedError && action.directive === 'import_tasks') {
    const hint = "an import is read before any host's variables are known: use an include";
    throw new LoadError(target.message, { position: target.position ?? position, hint });
  }
  if (target instanceof UserError) throw target;
  if (target.kind === 'role') {
    const use = { position, how: 'import', vars: variablesAt(node), parameters: new Map(), conditions: '' } as const;
    return [...loadRole(target, use, scope, loading).nodes];
  }
  const { path, scope: inside } = enterTaskFile({ name: target.name, how: 'import', position }, scope, loading);
  return loading.tasks(contentOf(path, sources.loadData(path, scope)), inside);
}
