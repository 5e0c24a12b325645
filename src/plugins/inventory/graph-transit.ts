import type { GrowingInventory } from '../../inventory/context.js';
import type { Group, Host } from '../../inventory/group.js';
import type { RawDict } from '../../values/raw-value.js';
import { encode, type Wire } from '../transit.js';

interface HostWire {
  readonly name: string;
  readonly variables: Wire;
}

interface GroupWire extends HostWire {
  readonly priority: number;
  readonly hosts: readonly string[];
  readonly children: readonly string[];
}

/** Hosts and groups in their order, with the variables that the sources themselves give them. */
export interface InventoryWire {
  readonly hosts: readonly HostWire[];
  readonly groups: readonly GroupWire[];
}

export function encodeInventory({ hosts, groups }: Pick<GrowingInventory, 'hosts' | 'groups'>): InventoryWire {
  const namesOf = (members: Iterable<Group | Host>): string[] => Array.from(members, ({ name }) => name);
  return {
    hosts: Array.from(hosts.values(), ({ name, variables }) => ({ name, variables: encode(variables) })),
    groups: Array.from(groups.values(), (group) => ({
      name: group.name,
      variables: encode(group.variables),
      priority: group.priority,
      // The implicit localhost may be in a group, and is not among the hosts.
      hosts: namesOf(group.hosts).filter((name) => hosts.has(name)),
      children: namesOf(group.children),
    })),
  };
}

/** Takes over what a plugin made of the inventory. Only the variables that it set are in `wire`, already merged. */
export function applyInventory(wire: InventoryWire, inventory: GrowingInventory, read: (wire: Wire) => RawDict): void {
  removeOthers(wire, inventory);
  const assign = ({ variables }: Group | Host, set: Wire): void => {
    for (const [name, value] of read(set)) variables.set(name, value);
  };
  for (const { name, variables } of wire.hosts) assign(inventory.host(name), variables);
  for (const { name, variables, priority } of wire.groups) {
    assign(Object.assign(inventory.group(name), { priority }), variables);
  }
  for (const { name, hosts, children } of wire.groups) {
    const [group, members] = [inventory.group(name), new Set(hosts)];
    for (const host of group.hosts) if (!members.has(host.name)) group.removeHost(host);
    for (const host of hosts) group.addHost(inventory.host(host));
    for (const child of children) group.addChild(inventory.group(child));
  }
}

function removeOthers(wire: InventoryWire, { hosts, groups }: GrowingInventory): void {
  const [keptHosts, keptGroups] = [wire.hosts, wire.groups].map((kept) => new Set(kept.map(({ name }) => name)));
  for (const name of hosts.keys()) if (!keptHosts?.has(name)) hosts.delete(name);
  for (const group of groups.values()) {
    if (keptGroups?.has(group.name)) continue;
    for (const host of group.hosts) group.removeHost(host);
    for (const parent of group.parents) parent.children.delete(group);
    for (const child of group.children) child.parents.delete(group);
    groups.delete(group.name);
  }
}
