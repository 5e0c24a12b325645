import type { Settings } from '../config/settings.js';
import { isFile } from '../disk/status.js';
import { displayPath } from '../errors/position.js';
import { didYouMean } from '../errors/suggest.js';
import { BUILTIN, Places, splitName } from './bridge/places.js';
import { routeOf } from './bridge/routing.js';
import { isControllerAction } from './controller-actions.js';
import type { ModuleEntry } from './entry.js';
import type { ModuleSearch } from './module.js';
import { nativeModule, nativeModuleNames } from './registry.js';
import { RunMemory } from './run-memory.js';

export interface BridgedLocation {
  readonly kind: 'bridged';
  /** Qualified, and after redirects. One from a `library/` is `ansible.legacy.NAME`. */
  readonly name: string;
  readonly path: string;
}

interface MissingLocation {
  readonly kind: 'missing';
  readonly reason: string;
  readonly hint?: string | undefined;
  /** Ansible would find it too, and could run it. */
  readonly isInstalled?: boolean;
}

export type ModuleLocation =
  { readonly kind: 'native'; readonly entry: ModuleEntry } | BridgedLocation | MissingLocation;

const LEGACY = 'ansible.legacy';
const MOST_REDIRECTS = 20;
// The bridge does the work of their action plugins: it chooses among dnf's modules, and sees to the `src` of patch and
// s3_object. Helm's modules share theirs with k8s, and take none of the arguments for which it sends files.
const RUNS_WITHOUT_PLUGIN =
  /^(ansible\.builtin\.(dnf|yum)|ansible\.posix\.patch|amazon\.aws\.s3_object|kubernetes\.core\.helm\w*)$/;

const locations = new RunMemory<ModuleLocation>();

/** Where the module that a task names comes from. The order is Ansible's, and a native module stands for its twin. */
export function locateModule(name: string, search: ModuleSearch, settings: Settings): ModuleLocation {
  const places = new Places(search, settings);
  return locations.recall(settings, `${name}\0${places.key}`, () => locate(name, places) ?? unresolved(name, places));
}

/** Ansible's own version of a native module, if the user has it and it can run here. */
export function pythonTwin(entry: ModuleEntry, places: Places): BridgedLocation | undefined {
  return [entry.name, ...(entry.aliases ?? [])]
    .map((name) => splitName(name))
    .map((parts) => parts && fileIn(...parts, places))
    .find((location) => location?.kind === 'bridged');
}

function locate(name: string, places: Places): ModuleLocation | undefined {
  if (splitName(name)) return qualified(name, places, 0);
  for (const collection of places.search.collections) {
    const location = qualified(`${collection}.${name}`, places, 0);
    if (location !== undefined) return location;
  }
  return legacy(name, places, 0);
}

function legacy(name: string, places: Places, redirects: number): ModuleLocation | undefined {
  const plugin = places.ownActionPlugin(name);
  if (plugin !== undefined) return needsPlugin(name, displayPath(plugin));
  const path = places.ownModule(name);
  if (path === undefined || isControllerAction(`${BUILTIN}.${name}`)) {
    return qualified(`${BUILTIN}.${name}`, places, redirects);
  }
  return { kind: 'bridged', name: `${LEGACY}.${name}`, path };
}

function qualified(fullName: string, places: Places, redirects: number): ModuleLocation | undefined {
  const [collection, name] = splitName(fullName) ?? [];
  if (collection === undefined || name === undefined) return undefined;
  if (redirects > MOST_REDIRECTS)
    return { kind: 'missing', reason: `the redirects of module '${fullName}' form a loop` };
  if (collection === LEGACY) return legacy(name, places, redirects);
  const entry = nativeModule(fullName);
  if (entry !== undefined) return { kind: 'native', entry };

  const route = routeOf(places, collection, 'modules', name);
  if (route?.tombstone !== undefined) {
    return { kind: 'missing', reason: `The '${fullName}' module has been removed. ${route.tombstone}`.trim() };
  }
  if (route?.actionPlugin !== undefined) return needsPlugin(fullName, route.actionPlugin);
  if (route?.redirect === undefined)
    return fileIn(collection, name, places) ?? routedAction(collection, name, places, redirects);
  return qualified(route.redirect, places, redirects + 1) ?? unresolved(route.redirect, places);
}

function fileIn(collection: string, name: string, places: Places): ModuleLocation | undefined {
  const fullName = `${collection}.${name}`;
  const path = places.moduleOf(collection, name);
  if (!RUNS_WITHOUT_PLUGIN.test(fullName)) {
    const plugin = places.pluginOf(collection, 'plugins/action', name);
    if (plugin !== undefined) return needsPlugin(fullName, displayPath(plugin));
    const route = path === undefined ? undefined : routeOf(places, collection, 'action', name);
    if (route?.redirect !== undefined) return needsPlugin(fullName, route.redirect);
  }
  if (path === undefined) return undefined;
  if (isFile(path.replace(/(\.py)?$/, '.ps1')))
    return { kind: 'missing', reason: `'${fullName}' is a module for Windows`, isInstalled: true };
  return { kind: 'bridged', name: fullName, path };
}

/** `yum` is such a name since ansible-core 2.17: an action that stands for `dnf`. */
function routedAction(collection: string, name: string, places: Places, redirects: number): ModuleLocation | undefined {
  const target = routeOf(places, collection, 'action', name)?.redirect;
  return target === undefined ? undefined : qualified(target, places, redirects + 1);
}

function needsPlugin(name: string, plugin: string): ModuleLocation {
  return {
    kind: 'missing',
    reason: `'${name}' needs the Python action plugin ${plugin}, and Python plugins are not loaded`,
    isInstalled: true,
  };
}

function unresolved(name: string, places: Places): ModuleLocation {
  return { kind: 'missing', reason: `couldn't resolve module/action '${name}'`, hint: adviceOn(name, places) };
}

function adviceOn(name: string, places: Places): string | undefined {
  const [collection = BUILTIN] = splitName(name) ?? [];
  if (![BUILTIN, LEGACY].includes(collection) && places.collection(collection) === undefined) {
    return `the collection ${collection} is not installed: try "ansible-galaxy collection install ${collection}"`;
  }
  const withoutCore = 'a module that is not native is taken from ansible-core, and none is installed';
  return didYouMean(name, nativeModuleNames()) ?? (places.core === undefined ? withoutCore : undefined);
}
