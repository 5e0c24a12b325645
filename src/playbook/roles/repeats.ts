import { writtenText } from '../fields.js';
import type { HandlerEntry, LoadedRole, Loading } from '../loading.js';
import type { Block, Role, Scope, Task } from '../tree.js';

// A role is a dependency once for each way that leads to it, and such ways multiply. All but the first are passed over
// unless a host skipped the first, so they are loaded only then.

/** Calls `load` now, unless this dependency has been loaded before and would come out the same. */
export function loadDependency(identity: string, outer: Scope, loading: Loading, load: () => LoadedRole): LoadedRole {
  const key = JSON.stringify([identity, ...inheritedBy(outer)]);
  const first = loading.dependencies.get(key);
  if (first === undefined) return loadFirst(key, loading, load);

  let opened: LoadedRole | undefined;
  const open = (): LoadedRole => (opened ??= load());
  const block: Block = {
    kind: 'block',
    repeats: first.withTasks,
    get body() {
      return open().nodes;
    },
    rescue: [],
    always: [],
  };
  const handlers: HandlerEntry = { kind: 'repeat', key, open: () => open().handlers };
  return { ...first, nodes: [block], handlers: first.handlers.length > 0 ? [handlers] : [] };
}

/** Of handlers with one name the last counts, so only the last repeat of each role is loaded for its handlers. */
export function handlersIn(entries: readonly HandlerEntry[], seen = new Set<string>()): Task[] {
  const backwards = entries.toReversed().map((entry) => {
    if (entry.kind === 'task') return [entry];
    return seen.has(entry.key) ? [] : handlersIn(entry.open(), seen.add(entry.key));
  });
  return backwards.toReversed().flat();
}

/** Brought in by a task, or by a role that was. */
function isImported(role: Role | undefined): boolean {
  return role !== undefined && (!role.isListed || isImported(role.parent));
}

function loadFirst(key: string, loading: Loading, load: () => LoadedRole): LoadedRole {
  const before = { roles: loading.roles.length, templates: loading.templates };
  const loaded = load();
  // A template may give something else under another role's variables. Each copy of a handler without a name runs.
  const isAlwaysTheSame =
    loading.templates === before.templates &&
    loading.roles.length === before.roles &&
    loaded.handlers.every((handler) => handler.kind === 'repeat' || typeof handler.name === 'string');
  if (isAlwaysTheSame) loading.dependencies.set(key, loaded);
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
