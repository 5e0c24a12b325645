import type { Settings } from '../config/settings.js';
import { isFile } from '../disk/status.js';
import { didYouMean } from '../errors/suggest.js';
import { BUILTIN, Places, splitName } from './bridge/places.js';
import { routeOf } from './bridge/routing.js';
import { isControllerAction } from './controller-actions.js';
import type { ModuleEntry } from './entry.js';
import type { ModuleSearch } from './module.js';
import { ownPluginFiles } from './python-plugins.js';
import { nativeModule, nativeModuleNames } from './registry.js';
import { RunMemory } from './run-memory.js';

export interface BridgedLocation {
  readonly kind: 'bridged';
  /** Qualified, and after redirects. One from a `library/` is `ansible.legacy.NAME`. */
  readonly name: string;
  readonly path: string;
}

/** A Python action plugin does the task's work, on the controller. */
export interface ActionLocation {
  readonly kind: 'action';
  /** As Ansible's loader knows it. */
  readonly name: string;
}

interface MissingLocation {
  readonly kind: 'missing';
  readonly reason: string;
  readonly hint?: string | undefined;
  /** Ansible would find it too, and could run it. */
  readonly isInstalled?: boolean;
}

export type ModuleLocation =
  { readonly kind: 'native'; readonly entry: ModuleEntry } | BridgedLocation | ActionLocation | MissingLocation;

const LEGACY = 'ansible.legacy';
const MOST_REDIRECTS = 20;
// The bridge does the work of their action plugins: it chooses among dnf's modules, and sees to the `src` of patch and
// s3_object. Helm's modules share theirs with k8s, and take none of the arguments for which it sends files.
const RUNS_WITHOUT_PLUGIN =
  /^(ansible\.builtin\.(dnf|yum)|ansible\.posix\.patch|amazon\.aws\.s3_object|kubernetes\.core\.helm\w*)$/;

const locations = new RunMemory<ModuleLocation>();

/** Where the module that a task names comes from. The order is Ansible's, and a native module stands for its twin. */
export function locateModule(name: string, search: ModuleSearch, settings: Settings): ModuleLocation {
  // The key names every role of the run, so it is built once for a task and not for each host.
  return locations.recall(search, name, () => {
    const places = new Places(search, settings);
    const key = `${name}\0${search.skipsActionPlugins}\0${places.key}`;
    return locations.recall(settings, key, () => locate(name, places) ?? unresolved(name, places));
  });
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
  const hasAction = takesActions(places) && ownPluginFiles('action', places).some((file) => file.name === name);
  if (hasAction) return { kind: 'action', name };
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
  if (route?.actionPlugin !== undefined && takesActions(places)) return { kind: 'action', name: route.actionPlugin };
  if (route?.redirect === undefined)
    return fileIn(collection, name, places) ?? routedAction(collection, name, places, redirects);
  return qualified(route.redirect, places, redirects + 1) ?? unresolved(route.redirect, places);
}

function fileIn(collection: string, name: string, places: Places): ModuleLocation | undefined {
  const fullName = `${collection}.${name}`;
  const path = places.moduleOf(collection, name);
  if (path !== undefined && isFile(path.replace(/(\.py)?$/, '.ps1')))
    return { kind: 'missing', reason: `'${fullName}' is a module for Windows`, isInstalled: true };
  if (takesActions(places) && !RUNS_WITHOUT_PLUGIN.test(fullName)) {
    const hasAction =
      places.pluginOf(collection, 'plugins/action', name) !== undefined ||
      (path !== undefined && routeOf(places, collection, 'action', name)?.redirect !== undefined);
    if (hasAction) return { kind: 'action', name: fullName };
  }
  return path === undefined ? undefined : { kind: 'bridged', name: fullName, path };
}

/** `yum` is such a name since ansible-core 2.17: an action that stands for `dnf`. */
function routedAction(collection: string, name: string, places: Places, redirects: number): ModuleLocation | undefined {
  const target = routeOf(places, collection, 'action', name)?.redirect;
  return target === undefined ? undefined : qualified(target, places, redirects + 1);
}

function takesActions({ search }: Places): boolean {
  return search.skipsActionPlugins !== true;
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
