import type { Position } from '../errors/position.js';
import { didYouMean } from '../errors/suggest.js';
import { LoadError } from '../errors/user-error.js';
import { TemplateText, type RawValue } from '../values/raw-value.js';
import { SourceDict } from '../yaml/source-nodes.js';
import { parseAction } from './action.js';
import { isBareInclude, readBareInclude } from './bare-include.js';
import { conditionsAt, referencesAt, writtenText } from './fields.js';
import { checkIncludeArguments } from './include-arguments.js';
import type { Loading } from './loading.js';
import { META_ACTIONS, metaActionOf, metaText } from './meta-actions.js';
import { KEYWORDS } from './schema/keywords.js';
import { validate } from './schema/validate.js';
import { inheritWithVars, requireVariableName, variablesAt, withLayer } from './scope.js';
import type { Action, Loop, Scope, Subscription, Task } from './tree.js';

export function loadTask(node: SourceDict, outerScope: Scope, loading: Loading): Task {
  const place = outerScope.inHandlers ? 'handler' : 'task';
  validate(place, node);
  const name = node.get('name') ?? '';
  const register = node.get('register') ?? null;
  const triggers = node.get('triggers');
  const written = parseAction(node, place);
  const loop = loopOf(node);
  const { action, variables } = isBareInclude(written)
    ? readBareInclude(written, { loops: loop !== undefined, outer: outerScope }, loading.sources)
    : { action: written, variables: undefined };
  const around = variables ? { ...outerScope, vars: withLayer(outerScope.vars, variables) } : outerScope;
  const task: Task = {
    kind: 'task',
    position: node.position,
    source: node,
    name: name instanceof TemplateText ? name : writtenText(name) || undefined,
    action,
    scope: taskScope(node, action, around, loading),
    outerScope,
    loop,
    register:
      register === null ? undefined : requireVariableName(writtenText(register), node.valuePosition('register')),
    changedWhen: conditionsAt(node, 'changed_when'),
    failedWhen: conditionsAt(node, 'failed_when'),
    until: conditionsAt(node, 'until'),
    listen: referencesAt(node, 'listen').map((topic) => topic.name),
    after: referencesAt(node, 'after'),
    only: node.has('only') ? referencesAt(node, 'only') : undefined,
    subscribe: subscriptionOf(node),
    triggers: triggers === undefined ? undefined : { value: triggers, position: node.valuePosition('triggers') },
  };
  checkDirective(task, node, loading);
  return task;
}

/** A task that the user did not write, such as the one that gathers facts. */
export function implicitTask(fields: Record<string, RawValue>, at: Position, scope: Scope, loading: Loading): Task {
  const node = new SourceDict(at);
  for (const [key, value] of Object.entries(fields)) node.set(key, value);
  return loadTask(node, scope, loading);
}

function taskScope(node: SourceDict, action: Action, outer: Scope, loading: Loading): Scope {
  const scope = inheritWithVars(outer, node, loading);
  // The `vars` of an include are parameters, already for its own `when` and target.
  if (action.directive?.startsWith('include') || isBareInclude(action))
    return { ...scope, parameters: withLayer(outer.parameters, variablesAt(node)) };
  if (!node.has('local_action')) return scope;
  const localhost = { value: 'localhost', position: node.keyPosition('local_action') };
  return { ...scope, keywords: new Map(scope.keywords).set('delegate_to', localhost) };
}

function loopOf(node: SourceDict): Loop | undefined {
  const [key, second] = [...node.keys()].map(String).filter((name) => name === 'loop' || name.startsWith('with_'));
  if (second !== undefined)
    throw new LoadError('a task can have only one loop', { position: node.keyPosition(second) });
  const given = node.get('loop_control');
  const control = given instanceof SourceDict ? given : new SourceDict(node.position);
  if (given instanceof SourceDict) validate('loop_control', given);
  if (key === undefined) return undefined;

  const items = node.get(key) ?? null;
  if (items === null && key === 'loop') return undefined;
  if (items === null) throw new LoadError(`"${key}" needs a value`, { position: node.keyPosition(key) });
  const lookup = key === 'loop' ? undefined : key.slice('with_'.length);
  return { lookup, items, position: node.valuePosition(key), control, breakWhen: conditionsAt(control, 'break_when') };
}

function subscriptionOf(node: SourceDict): Subscription | undefined {
  const names = referencesAt(node, 'subscribe');
  const [whole] = names;
  if (whole === undefined) return undefined;
  if (Array.isArray(node.get('subscribe'))) return { names, whole: undefined };
  return { names: whole.name.split(',').map((name) => ({ name: name.trim(), position: whole.position })), whole };
}

function checkDirective(task: Task, node: SourceDict, loading: Loading): void {
  const { directive, position } = task.action;
  const refuse = (key: string, why: string): never => {
    throw new LoadError(why, { position: node.keyPosition(key) });
  };
  if (task.only && metaActionOf(task) !== 'flush_handlers') refuse('only', '"only" belongs on meta: flush_handlers');
  if (directive === undefined) return;
  if (task.triggers) refuse('triggers', `"triggers" cannot be used on ${directive}`);
  if (task.subscribe && directive.startsWith('import'))
    refuse('subscribe', `${directive} cannot subscribe: use an include`);
  if (directive === 'meta') return checkMeta(task);

  checkIncludeArguments(task.action);
  if (directive.endsWith('role') && task.scope.inHandlers) {
    throw new LoadError(`${directive} cannot be a handler`, { position, hint: 'use include_tasks' });
  }
  if (isBareInclude(task.action)) return;
  if (directive.startsWith('include')) return checkIncludeKeywords(task, node, loading);
  if (task.loop) {
    throw new LoadError(`${directive} cannot loop`, {
      position,
      hint: `use ${directive.replace('import', 'include')}`,
    });
  }
}

function checkMeta(task: Task): void {
  const { position } = task.action;
  const text = metaText(task) ?? '';
  if (metaActionOf(task) === undefined) {
    throw new LoadError(`"${text}" is not a meta action`, { position, hint: didYouMean(text, META_ACTIONS) });
  }
  if (text === 'end_role' && (task.scope.role === undefined || task.scope.inHandlers)) {
    throw new LoadError("meta: end_role belongs among a role's tasks", { position });
  }
}

function checkIncludeKeywords({ action }: Task, node: SourceDict, { sources }: Loading): void {
  for (const key of node.keys()) {
    const definition = KEYWORDS.get(String(key));
    if (definition === undefined || definition.onInclude) continue;
    const message = `"${String(key)}" is not a keyword of ${action.directive}`;
    const position = node.keyPosition(key);
    if (!sources.settings.invalidTaskAttributeFailed) sources.warn(`${message}, and is ignored`, position);
    else throw new LoadError(message, { position, hint: 'put it under "apply", or use an import' });
  }
}
