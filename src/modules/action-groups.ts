import type { Settings } from '../config/settings.js';
import type { Value } from '../values/value.js';
import { BUILTIN, Places, splitName } from './bridge/places.js';
import { at, runtimeEntry } from './bridge/routing.js';
import type { ModuleSearch } from './module.js';
import { locateModule } from './resolve.js';
import { RunMemory } from './run-memory.js';

const membersByGroup = new RunMemory<ReadonlySet<string>>();

/** Whether `module_defaults` for `group/<group>` apply to a task that names `module`. */
export function inActionGroup(module: string, group: string, search: ModuleSearch, settings: Settings): boolean {
  const places = new Places(search, settings);
  const members = membersByGroup.recall(settings, `${group}\0${places.key}`, () => {
    const names = memberNames(within(BUILTIN, group.replace(/^group\//, '')), places, new Set());
    return new Set(names.map((name) => finalName(name, places)));
  });
  return members.has(finalName(module, places));
}

function memberNames(group: string, places: Places, seen: Set<string>): string[] {
  const [collection, name] = splitName(group) ?? [];
  if (collection === undefined || name === undefined || seen.has(group)) return [];
  seen.add(group);
  const entries = [name, group].flatMap((key) => runtimeEntry(places, collection, ['action_groups'], key) ?? []);
  const extended = entries.flatMap((entry) => at(entry, ['metadata', 'extend_group']) ?? []).filter(isText);
  return [
    ...entries.filter(isText).map((member) => within(collection, member)),
    ...extended.flatMap((other) => memberNames(within(collection, other), places, seen)),
  ];
}

function finalName(name: string, { search, settings }: Places): string {
  const location = locateModule(name, search, settings);
  if (location.kind === 'missing') return name;
  return location.kind === 'native' ? location.entry.name : location.name;
}

function within(collection: string, name: string): string {
  return splitName(name) ? name : `${collection}.${name}`;
}

function isText(value: Value): value is string {
  return typeof value === 'string';
}
