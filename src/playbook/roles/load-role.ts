import { join } from 'node:path';
import type { Position } from '../../errors/position.js';
import { LoadError } from '../../errors/user-error.js';
import { toBoolean } from '../../modules/arguments.js';
import { toText } from '../../values/print.js';
import type { RawDict } from '../../values/raw-value.js';
import { SourceDict } from '../../yaml/source-nodes.js';
import { contentOf, itemsAt, partOf, referencesAt, writtenText } from '../fields.js';
import { isListed, type RoleRequest } from '../include-arguments.js';
import type { LoadedRole, Loading } from '../loading.js';
import { KEYWORDS } from '../schema/keywords.js';
import { validate } from '../schema/validate.js';
import { enterFile, inherit, variablesAt, withLayer } from '../scope.js';
import { tasksIn } from '../walk.js';
import type { Keyword, Node, Role, Scope } from '../tree.js';
import { argumentCheck } from './argument-check.js';
import { findRole, type RoleLocation } from './find-role.js';
import { loadDependency } from './repeats.js';
import { RoleFiles } from './role-files.js';

/** One mention of a role. */
export interface RoleUse {
  readonly position: Position;
  readonly how: 'import' | 'include';
  readonly vars: RawDict;
  readonly parameters: RawDict;
  /** Its `when` and `tags` as written, which tell two entries for one role apart. */
  readonly conditions: string;
}

/** Loads an entry of `roles` or `dependencies`. */
export function loadRoleEntry(entry: Keyword, outer: Scope, loading: Loading, isPublic: boolean): LoadedRole {
  const node =
    entry.value instanceof SourceDict ? entry.value : new SourceDict(entry.position).set('role', entry.value);
  validate('role', node);
  const name = node.get('role') ?? node.get('name') ?? node.get('src') ?? null;
  if (name === null) throw new LoadError('this entry names no role', { position: entry.position });

  const isKeyword = (key: string): boolean => key === 'role' || KEYWORDS.get(key)?.places.includes('role') === true;
  const use: RoleUse = {
    position: entry.position,
    how: 'import',
    vars: variablesAt(node),
    parameters: partOf(node, (key) => !isKeyword(key)),
    conditions: writtenText([node.get('when') ?? null, node.get('tags') ?? null]),
  };
  const request = { name: toText(loading.render(name, outer) ?? ''), from: {}, isPublic, validatesArguments: true };
  return loadRole(
    { kind: 'role', ...request },
    use,
    belowImporter(inherit(outer, partOf(node, isKeyword), loading)),
    loading,
  );
}

/** A role that a task names is added to `loading`, with its handlers. */
export function loadRole(request: RoleRequest, use: RoleUse, outer: Scope, loading: Loading): LoadedRole {
  const location = findRole(request, outer, loading, use.position);
  const identity = JSON.stringify([
    location.folder,
    request.from,
    !isListed(request),
    use.conditions,
    writtenText([use.vars, use.parameters]),
  ]);
  const load = (): LoadedRole => loadFound({ ...location, identity }, request, use, outer, loading);
  if (isListed(request)) return outer.role ? loadDependency(identity, outer, loading, load) : load();
  const loaded = load();
  loading.roles.push(loaded.role);
  for (const handler of loaded.handlers) loading.handlers.push(handler);
  return loaded;
}

function loadFound(
  location: RoleLocation & Pick<Role, 'identity'>,
  request: RoleRequest,
  use: RoleUse,
  outer: Scope,
  loading: Loading,
): LoadedRole {
  const files = new RoleFiles(
    location.folder,
    (path) => loading.sources.loadData(path, outer),
    use.position,
    (message, position) => loading.sources.warn(message, position),
  );
  loading.sources.roleFolders.add(location.folder);
  const meta = files.meta('main') ?? new SourceDict(use.position);
  validate('role_meta', meta);

  const allowsDuplicates = loading.render(meta.get('allow_duplicates') ?? null, outer) ?? false;
  const [defaults, vars] = [
    files.variables('defaults', request.from.defaults),
    files.variables('vars', request.from.vars),
  ];
  const handed = outer.role?.handsOn ?? { defaults: [], vars: [] };
  const bare: Role = {
    ...location,
    parent: outer.role,
    isListed: isListed(request),
    isPublic: request.isPublic,
    allowsDuplicates: request.allowsDuplicates ?? toBoolean(allowsDuplicates),
    defaults,
    vars,
    // Seen from there, the `vars` of its entry lose to its `vars/`. In the role itself they win.
    handsOn: { defaults: [...handed.defaults, ...defaults], vars: [...withLayer(handed.vars, use.vars), ...vars] },
    parameters: use.parameters,
    dependencyNames: [],
  };
  const collections = [
    ...(location.collection ? [location.collection] : []),
    ...referencesAt(meta, 'collections').map(({ name }) => name),
  ];
  const tasksPath = files.find('tasks', request.from.tasks);
  const entered = {
    ...enterFile(outer, tasksPath ?? join(location.folder, 'tasks/main.yml'), use.how, use.position),
    writtenFolders: [],
    // A role's parameters win over the `vars` with which it includes another role.
    parameters: bare.isListed || !outer.role ? outer.parameters : withLayer(outer.parameters, outer.role.parameters),
    importer: bare.isListed ? outer.importer : outer,
    collections,
  };

  const dependencies = itemsAt(meta, 'dependencies').map((entry) =>
    loadRoleEntry(entry, scopeInside(bare, bare, use, entered), loading, false),
  );
  const role = withDependencies(
    bare,
    dependencies.map((run) => run.role),
  );
  const scope = scopeInside(role, bare, use, entered);

  const load = (path: string | undefined, inside: Scope): Node[] =>
    path === undefined ? [] : loading.tasks(contentOf(path, loading.sources.loadData(path, inside)), inside);
  const handlersPath = files.find('handlers', request.from.handlers);
  const handlerScope = { ...scope, inHandlers: true, files: [handlersPath ?? ''], imports: [handlersPath ?? ''] };
  const handlers = tasksIn(load(handlersPath, handlerScope));

  const check = request.validatesArguments
    ? argumentCheck({ role, files, meta, request, parameters: use.parameters }, scope, loading)
    : [];
  const body = [...check, ...load(tasksPath, scope)];
  const withTasks = [...dependencies.flatMap((loaded) => loaded.withTasks), ...(body.length > 0 ? [role] : [])];
  return {
    role,
    nodes: [...dependencies.flatMap(({ nodes }) => nodes), { kind: 'role', role, body }],
    handlers: [...dependencies.flatMap((loaded) => loaded.handlers), ...handlers],
    withTasks: [...new Map(withTasks.map((one) => [one.identity, one])).values()],
  };
}

/** In Ansible, whatever reaches an `include_role` or `import_role` wins over the entries of that role's dependencies. */
function belowImporter(scope: Scope): Scope {
  const { importer, keywords, moduleDefaults, environment } = scope;
  if (importer === undefined) return scope;
  return {
    ...scope,
    keywords: new Map([...keywords, ...importer.keywords]),
    moduleDefaults: new Map([...moduleDefaults, ...importer.moduleDefaults]),
    environment: [...environment.filter((layer) => !importer.environment.includes(layer)), ...importer.environment],
  };
}

function withDependencies(role: Role, dependencies: readonly Role[]): Role {
  const allDefaults = [...dependencies.flatMap(({ defaults }) => defaults), ...role.defaults];
  return {
    ...role,
    // Of a repeated dependency, the defaults count where it comes last, and the vars where it comes first.
    defaults: [...new Set(allDefaults.toReversed())].toReversed(),
    vars: [...new Set([...dependencies.flatMap(({ vars }) => vars), ...role.vars])],
    dependencyNames: [...new Set(dependencies.flatMap(({ name, dependencyNames }) => [...dependencyNames, name]))],
  };
}

/** A role sees the variables of the roles that led to it and of its dependencies, and prefers its own. */
function scopeInside(role: Role, own: Role, use: RoleUse, outer: Scope): Scope {
  const parameters = withLayer([], use.parameters);
  const ofDependencies = role.defaults.filter((layer) => !own.defaults.includes(layer));
  return {
    ...outer,
    role,
    roleDefaults: [...ofDependencies, ...own.handsOn.defaults],
    roleVars: withLayer([...(role.parent?.handsOn.vars ?? []), ...role.vars], use.vars),
    parameters: outer.parameters.toSpliced(outer.roleParameterCount, 0, ...parameters),
    roleParameterCount: outer.roleParameterCount + parameters.length,
  };
}
