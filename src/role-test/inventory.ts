import { join } from 'node:path';
import { toText } from '../values/print.js';
import { dict, type Dict } from '../values/value.js';
import type { Scenario } from './scenario/scenario.js';
import { WORK_FILES } from './work-files.js';
import type { Workspace } from './workspace.js';

/** An instance as the inventory has it. */
export interface InventoryHost {
  readonly name: string;
  /** Its platform's name in the scenario. */
  readonly origin: string;
  /** The variables that reach it. */
  readonly connection: Dict;
  /** Whether those win over the scenario's variables, which were written for another driver. */
  readonly overridesScenario: boolean;
}

/** The folder of an inventory source that comes after all others. */
export const OVERRIDES = 'overrides';

/** Writes the inventory of a scenario into a folder of the workspace. What `create.yml` has added there stays. */
export function writeInventory(
  workspace: Workspace,
  folder: string,
  scenario: Scenario,
  instances: readonly InventoryHost[],
): void {
  const { hosts, groupVariables, hostVariables, links } = scenario.inventory;
  const within = (name: string): string => join(folder, name);
  workspace.writeYaml(within(WORK_FILES.instances), instanceInventory(scenario, instances));
  for (const [name, target] of Object.entries(links)) workspace.link(within(name), target);
  // As in Molecule, links take the place of what the scenario says in line.
  if (Object.keys(links).length > 0) return;
  if (hosts.size > 0) workspace.writeYaml(within('hosts'), hosts);
  for (const [group, variables] of groupVariables)
    workspace.writeYaml(within(`group_vars/${toText(group)}.yml`), variables);
  for (const [platform, variables] of hostVariables) {
    const copies = instances.filter(({ origin }) => origin === platform).map(({ name }) => name);
    for (const name of new Set([toText(platform), ...copies]))
      workspace.writeYaml(within(`host_vars/${name}.yml`), variables);
  }
}

/** Takes away what another scenario, or this one before an edit, has put there. */
export function clearInventory(workspace: Workspace): void {
  for (const name of ['hosts', 'group_vars', 'host_vars']) workspace.remove(join(WORK_FILES.inventory, name));
}

export function writeOverrides(workspace: Workspace, instances: readonly InventoryHost[]): void {
  const overriding = instances.filter(({ overridesScenario }) => overridesScenario);
  workspace.remove(OVERRIDES);
  workspace.writeYaml(
    join(OVERRIDES, 'hosts.yml'),
    dict({ all: { hosts: new Map(overriding.map(({ name }) => [name, null])) } }),
  );
  for (const { name, connection } of overriding)
    workspace.writeYaml(join(OVERRIDES, 'host_vars', `${name}.yml`), connection);
}

function instanceInventory({ platforms, inventory, driver }: Scenario, instances: readonly InventoryHost[]): Dict {
  const hosts: Dict = new Map();
  const groups = new Map<string, { hosts: Dict; children: Dict }>();
  const group = (name: string): { hosts: Dict; children: Dict } => {
    const known = groups.get(name) ?? { hosts: new Map(), children: new Map() };
    groups.set(name, known);
    return known;
  };
  for (const { name, origin, connection, overridesScenario } of instances) {
    hosts.set(name, new Map([...connection, ...inventory.connection, ...(overridesScenario ? connection : [])]));
    const { groups: parents = [], children = [] } = platforms.find((platform) => platform.origin === origin) ?? {};
    // The `create.yml` in Molecule's manual puts its containers in this group, and many scenarios are copies of it.
    const usual = driver.kind === 'playbooks' && !driver.containers && overridesScenario ? ['molecule'] : [];
    for (const groupName of [...parents, ...children, ...usual]) group(groupName).hosts.set(name, null);
    for (const parent of parents) for (const child of children) group(parent).children.set(child, null);
  }
  groups.delete('all');
  return dict({ all: { hosts, vars: inventory.variables }, ...Object.fromEntries(groups) });
}
