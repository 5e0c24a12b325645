import { isIP } from 'node:net';
import { followedVersion } from '../config/followed-version.js';
import type { Settings } from '../config/settings.js';
import type { Inventory } from '../inventory/inventory.js';
import { dict, type Dict } from '../values/value.js';
import { computations } from './layers.js';

/** What the magic variables of a whole run are made from. */
export interface RunFacts {
  readonly settings: Settings;
  readonly inventory: Inventory;
  readonly check: boolean;
  readonly diff: boolean;
  readonly limit: string | undefined;
}

interface RunSubject extends RunFacts {
  readonly playbookFolder: string;
  groups(): Dict;
  python(): string;
}

interface HostSubject {
  readonly name: string;
  readonly inventory: Inventory;
}

export const RUN_MAGIC = computations<RunSubject>({
  ansible_check_mode: ({ check }) => check,
  ansible_config_file: ({ settings }) => settings.configFile ?? null,
  ansible_diff_mode: ({ diff }) => diff,
  ansible_forks: ({ settings }) => BigInt(settings.forks),
  ansible_inventory_sources: ({ inventory }) => [...inventory.sources],
  ansible_limit: ({ limit }) => limit,
  ansible_playbook_python: (run) => run.python(),
  ansible_run_tags: ({ settings }) => (settings.tagsRun.length > 0 ? [...settings.tagsRun] : ['all']),
  ansible_skip_tags: ({ settings }) => [...settings.tagsSkip],
  ansible_verbosity: ({ settings }) => BigInt(settings.verbosity),
  ansible_version: ({ settings }) => {
    const { full, major, minor, revision } = followedVersion(settings);
    return dict({ string: full, full, major: BigInt(major), minor: BigInt(minor), revision: BigInt(revision) });
  },
  groups: (run) => run.groups(),
  playbook_dir: ({ playbookFolder }) => playbookFolder,
});

export const HOST_MAGIC = computations<HostSubject>({
  group_names: ({ name, inventory }) => [...inventory.groupNamesOf(name)],
  inventory_hostname: ({ name }) => name,
  inventory_hostname_short: ({ name }) => (isIP(name) ? name : (name.split('.')[0] ?? name)),
});

/** A list that templates may share: the templater takes a frozen list for plain data, and neither walks nor copies it. */
export function sharedList(names: Iterable<string>): string[] {
  const list = [...names];
  Object.freeze(list);
  return list;
}
