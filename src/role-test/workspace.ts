import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { makeFolder } from '../disk/make-folder.js';
import { onFile } from '../disk/file-error.js';
import { toText } from '../values/print.js';
import { dict, type Dict, type Value } from '../values/value.js';
import { dumpYaml } from '../yaml/dump.js';
import type { Instance } from './containers/fleet.js';
import type { EngineName } from './request.js';
import type { Role } from './role.js';
import type { Scenario } from './scenario.js';

const CONNECTIONS = { podman: 'containers.podman.podman', docker: 'community.docker.docker' } as const;

/** The files of one run, which last as long as its containers. Nothing is written into the role's folder. */
export class Workspace {
  readonly folder: string;
  readonly inventory: string;
  /** Where the dependency step installs. */
  readonly roles: string;
  readonly collections: string;

  constructor(run: string) {
    const cache = process.env['XDG_CACHE_HOME'] || join(homedir(), '.cache');
    // The name of a run can come from a label, and must not lead out of this folder.
    this.folder = join(cache, 'conn3x', 'test', `run-${run.replace(/\W/g, '')}`);
    this.inventory = join(this.folder, 'inventory');
    this.roles = join(this.folder, 'roles');
    this.collections = join(this.folder, 'collections');
  }

  fill(role: Role, scenario: Scenario, instances: readonly Instance[], engine: EngineName): void {
    onFile('write', this.folder, () => {
      makeFolder(this.folder, 0o700);
      for (const [name, text] of Object.entries(scenario.files)) write(join(this.folder, name), text);
      if (role.collection) {
        const { namespace, name, folder } = role.collection;
        link(folder, join(this.collections, 'ansible_collections', namespace, name));
      }
      this.writeInventory(scenario, instances, engine);
    });
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  private writeInventory(scenario: Scenario, instances: readonly Instance[], engine: EngineName): void {
    const { hosts, groupVariables, hostVariables, links } = scenario.inventory;
    const put = (path: string, value: Value): void =>
      write(join(this.inventory, path), dumpYaml(value, { sortKeys: false }));
    rmSync(this.inventory, { recursive: true, force: true });
    put('containers.yml', containerInventory(scenario, instances, engine));
    for (const [name, target] of Object.entries(links)) link(target, join(this.inventory, name));
    // As in Molecule, links take the place of what the scenario says in line.
    if (Object.keys(links).length > 0) return;
    if (hosts.size > 0) put('hosts.yml', hosts);
    for (const [group, variables] of groupVariables) put(`group_vars/${toText(group)}.yml`, variables);
    for (const [name, variables] of hostVariables) {
      const copies = instances.filter(({ origin }) => origin === name).map(({ host }) => host);
      for (const host of new Set([toText(name), ...copies])) put(`host_vars/${host}.yml`, variables);
    }
  }
}

function containerInventory(
  { platforms, inventory }: Scenario,
  instances: readonly Instance[],
  engine: EngineName,
): Dict {
  const hosts: Dict = new Map();
  const groups = new Map<string, { hosts: Dict; children: Dict }>();
  const group = (name: string): { hosts: Dict; children: Dict } => {
    const known = groups.get(name) ?? { hosts: new Map(), children: new Map() };
    groups.set(name, known);
    return known;
  };
  for (const { host, origin, container } of instances) {
    const address = dict({ ansible_connection: CONNECTIONS[engine], [`ansible_${engine}_host`]: container });
    hosts.set(host, new Map([...inventory.connection, ...address]));
    const { groups: parents = [], children = [] } = platforms.find((platform) => platform.origin === origin) ?? {};
    for (const name of [...parents, ...children]) group(name).hosts.set(host, null);
    for (const parent of parents) for (const child of children) group(parent).children.set(child, null);
  }
  groups.delete('all');
  return dict({ all: { hosts, vars: inventory.variables }, ...Object.fromEntries(groups) });
}

function write(path: string, text: string): void {
  makeFolder(dirname(path));
  writeFileSync(path, text);
}

function link(target: string, path: string): void {
  makeFolder(dirname(path));
  rmSync(path, { force: true });
  symlinkSync(target, path);
}
