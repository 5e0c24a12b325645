import { writtenText } from '../fields.js';
import type { LoadedRole, Loading, RepeatedHandlers } from '../loading.js';
import type { Block, Node, Role, Scope, Task } from '../tree.js';

// A role is a dependency once for each way that leads to it, and such ways multiply. All but the first are passed over
// unless a host skipped the first, so they are loaded only then.

/** Calls `load` now, unless this dependency has been loaded before and would come out the same. */
export function loadDependency(
  identity: string,
  outer: Scope,
  loading: Loading,
  load: (loading: Loading) => LoadedRole,
): LoadedRole {
  const key = JSON.stringify([identity, ...inheritedBy(outer)]);
  const first = loading.dependencies.get(key);
  if (first === undefined) return loadFirst(key, loading, load);

  let opened: { nodes: readonly Node[]; handlers: Loading['handlers'] } | undefined;
  const open = (): NonNullable<typeof opened> => {
    if (opened) return opened;
    const own = loading.fork();
    return (opened = { nodes: load(own).nodes, handlers: own.handlers });
  };
  if (first.hasHandlers) loading.handlers.push({ kind: 'repeat', key, open: () => open().handlers });
  const block: Block = {
    kind: 'block',
    repeats: first.withTasks,
    get body() {
      return open().nodes;
    },
    rescue: [],
    always: [],
  };
  return { ...first, nodes: [block] };
}

/** Of handlers with one name the last counts, so only the last repeat of each role is loaded for its handlers. */
export function handlersIn(entries: readonly (Task | RepeatedHandlers)[], seen = new Set<string>()): Task[] {
  const backwards = entries.toReversed().map((entry) => {
    if (entry.kind === 'task') return [entry];
    return seen.has(entry.key) ? [] : handlersIn(entry.open(), seen.add(entry.key));
  });
  return backwards.toReversed().flat();
}

/** Brought in by a task, or by a role that was. */
export function isImported(role: Role | undefined): boolean {
  return role !== undefined && (!role.isListed || isImported(role.parent));
}

function loadFirst(key: string, loading: Loading, load: (loading: Loading) => LoadedRole): LoadedRole {
  const before = {
    handlers: loading.handlers.length,
    roles: loading.roles.length,
    templates: loading.templates,
  };
  const loaded = load(loading);
  const handlers = loading.handlers.slice(before.handlers);
  // A template may give something else under another role's variables. Each copy of a handler without a name runs.
  const isAlwaysTheSame =
    loading.templates === before.templates &&
    loading.roles.length === before.roles &&
    handlers.every((handler) => handler.kind === 'repeat' || typeof handler.name === 'string');
  if (isAlwaysTheSame) loading.dependencies.set(key, { ...loaded, hasHandlers: handlers.length > 0 });
  return loaded;
}

/** All that a dependency inherits and that the checks before a run look at, which leaves out variables. */
function inheritedBy({ role, tags, when, keywords }: Scope): unknown[] {
  return [
    isImported(role),
    [...new Set(tags)].toSorted(),
    [...new Set(when.map(({ source }) => source))].toSorted(),
    Array.from(keywords, ([name, { value }]) => [name, writtenText(value)]),
  ];
}
