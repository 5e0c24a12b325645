import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { collectionFolder, collectionOfPlaybook } from '../config/collections.js';
import { displayPath, type Position } from '../errors/position.js';
import { LoadError, UserError } from '../errors/user-error.js';
import { toText } from '../values/print.js';
import type { RawDict, RawValue } from '../values/raw-value.js';
import { SourceDict } from '../yaml/source-nodes.js';
import { builtinName } from './action.js';
import { contentOf, itemsAt, overlaid, referencesAt, requireMapping, requireMappings, writtenText } from './fields.js';
import type { Loading, Sources } from './loading.js';
import { playArgumentCheck } from './play-argument-check.js';
import { loadRoleEntry } from './roles/load-role.js';
import { handlersIn } from './roles/repeats.js';
import { validate } from './schema/validate.js';
import { EMPTY_SCOPE, enterFile, inherit, variablesAt } from './scope.js';
import { listAt, startLoading } from './task-list.js';
import { implicitTask } from './task.js';
import type { Node, Play, Playbook, PlayHead, Role, Scope, Task } from './tree.js';
import { tasksIn } from './walk.js';

/** What `import_playbook` hands to the plays that it imports. */
interface Imported {
  readonly scope: Scope;
  readonly vars: RawDict;
}

export function loadPlaybook(name: string, sources: Sources): Playbook {
  const path = findPlaybook(name, sources.settings.cwd, sources);
  return loadPlaybookDocument(sources.loadData(path), path, sources);
}

/** `path` is absolute. It need not exist, since it only says where the playbook's directory is. */
export function loadPlaybookDocument(document: RawValue, path: string, sources: Sources): Playbook {
  const imported = { scope: { ...EMPTY_SCOPE, imports: [path] }, vars: new Map() };
  return { path, plays: loadPlays(document, path, imported, sources) };
}

/** A path, or `namespace.collection.playbook`. */
export function findPlaybook(
  name: string,
  folder: string,
  { settings }: Pick<Sources, 'settings'>,
  position?: Position,
): string {
  const path = resolve(folder, name);
  if (existsSync(path) && !statSync(path).isDirectory()) return path;
  const [, collection = '', rest = ''] = /^(\w+\.\w+)\.(.+?)(?:\.ya?ml)?$/.exec(name) ?? [];
  const root = collectionFolder(settings, folder, collection);
  const candidates = root ? ['.yml', '.yaml'].map((end) => join(root, 'playbooks', ...rest.split('.')) + end) : [];
  const found = candidates.find((candidate) => existsSync(candidate));
  if (found === undefined) throw new UserError(`the playbook ${displayPath(path)} could not be found`, { position });
  return found;
}

function loadPlays(document: RawValue, path: string, imported: Imported, sources: Sources): Play[] {
  const entries = requireMappings(contentOf(path, document), 'play');
  if (entries.length === 0) throw new LoadError(`${displayPath(path)}: a playbook needs at least one play`);
  return entries.flatMap((node) => {
    const importKey = [...node.keys()].map(String).find((key) => builtinName(key) === 'import_playbook');
    if (importKey === undefined) return [loadPlay(node, path, imported, sources)];
    return loadImport(renamed(node, importKey, 'import_playbook'), dirname(path), imported, sources);
  });
}

function loadImport(node: SourceDict, folder: string, outer: Imported, sources: Sources): Play[] {
  validate('import_playbook', node);
  const position = node.valuePosition('import_playbook');
  const vars = overlaid(node.position, variablesAt(node), outer.vars);
  const loading = startLoading(sources, { position, title: '', folder, source: node, vars });
  const name = toText(loading.render(node.get('import_playbook') ?? '', outer.scope) ?? '');
  const path = findPlaybook(name, folder, sources, position);
  const scope = enterFile(inherit(outer.scope, node, loading), path, 'import', position);
  return loadPlays(sources.loadData(path, scope), path, { scope, vars }, sources);
}

function loadPlay(written: SourceDict, path: string, imported: Imported, sources: Sources): Play {
  const node = written.has('remote_user') ? written : renamed(written, 'user', 'remote_user');
  validate('play', node);
  for (const prompt of itemsAt(node, 'vars_prompt')) validate('vars_prompt', requireMapping(prompt, 'a prompt'));
  const hosts = referencesAt(node, 'hosts')
    .map(({ name }) => name)
    .join(',');
  if (hosts === '') throw new LoadError('"hosts" cannot be empty', { position: node.keyPosition('hosts') });

  const title = writtenText(node.get('name') ?? '') || hosts;
  const vars = overlaid(node.position, variablesAt(node), imported.vars);
  const head: PlayHead = { position: node.position, title, folder: dirname(path), source: node, vars };
  const listed: Role[] = [];
  const loading = startLoading(sources, head, listed);
  const inherited = inherit({ ...imported.scope, files: [], imports: [] }, node, loading);
  const home = collectionOfPlaybook(path);
  const scope = home === undefined ? inherited : { ...inherited, collections: [home, ...inherited.collections] };
  const section = (key: string, inside = scope): Node[] => loading.tasks(listAt(node, key), inside);

  const isPublic = !sources.settings.privateRoleVars;
  const entries = itemsAt(node, 'roles').map((entry) => {
    const loaded = loadRoleEntry(entry, scope, loading, isPublic);
    listed.push(loaded.role);
    return loaded;
  });
  const ownHandlers = tasksIn(section('handlers', { ...scope, when: [], inHandlers: true }));
  // Ansible reads the sections in this order, and among imported roles the later one wins.
  const [preTasks, postTasks, tasks] = [section('pre_tasks'), section('post_tasks'), section('tasks')];
  const roles = [...listed, ...loading.roles];
  return {
    ...head,
    scope,
    gatherFacts: gatherFacts(node, scope, loading),
    preTasks: [...playArgumentCheck(path, scope, loading), ...preTasks],
    tasks: [...entries.flatMap(({ nodes }) => nodes), ...tasks],
    postTasks,
    handlers: handlersIn([...entries.flatMap(({ handlers }) => handlers), ...ownHandlers, ...loading.handlers]),
    roles,
    publicRoles: roles.filter((role) => role.isPublic),
  };
}

function gatherFacts(play: SourceDict, scope: Scope, loading: Loading): Task {
  const args = new Map(
    [...play].filter(([key]) => key === 'gather_subset' || key === 'gather_timeout' || key === 'fact_path'),
  );
  const keywords = new Map([...scope.keywords].filter(([name]) => name !== 'run_once'));
  const tags = scope.tags.length === 0 ? ['always'] : scope.tags;
  return implicitTask(
    { name: 'Gathering Facts', gather_facts: args },
    play.position,
    { ...scope, keywords, tags },
    loading,
  );
}

function renamed(node: SourceDict, from: string, to: string): SourceDict {
  const result = new SourceDict(node.position);
  for (const [key, value] of node)
    result.setAt(key === from ? to : key, value, node.keyPosition(key), node.valuePosition(key));
  return result;
}
