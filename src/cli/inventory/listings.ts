import type { Group } from '../../inventory/group.js';
import type { RawDict, RawValue } from '../../values/raw-value.js';
import type { InventoryView } from './view.js';

// What `--list` holds. Each format has the shape in which an inventory of that format is read.

/** As an inventory script prints it. */
export function scriptListing(all: Group, view: InventoryView): RawDict {
  const listing: RawDict = new Map();
  const hostvars: RawDict = new Map();
  for (const group of groupsUnder(all)) {
    const hosts = view.hostsOf(group).map(({ name }) => name);
    const children = Array.from(group.children, ({ name }) => name);
    const body = withoutEmpty({ hosts, children, vars: exportedVariables(group, view) });
    if (body.size > 0) listing.set(group.name, body);
    for (const host of hosts) if (!hostvars.has(host)) hostvars.set(host, view.hostVariables(host));
  }
  const meta: RawDict = new Map<string, RawValue>([
    ['hostvars', new Map([...hostvars].filter(([, variables]) => !isEmpty(variables)))],
    ['profile', 'inventory_legacy'],
  ]);
  return listing.set('_meta', meta);
}

/** A group or host that stands in several places is written out in the first. */
export function yamlListing(all: Group, view: InventoryView): RawDict {
  const seenGroups = new Set<Group>();
  const hostsOf = hostEntries(view);
  const entryOf = (group: Group): [string, RawDict][] => {
    if (seenGroups.has(group)) return [[group.name, new Map()]];
    seenGroups.add(group);
    const children = new Map([...group.children].flatMap(entryOf));
    const body = withoutEmpty({ children, hosts: hostsOf(group), vars: exportedVariables(group, view) });
    return body.size > 0 ? [[group.name, body]] : [];
  };
  return new Map(entryOf(all));
}

export function tomlListing(all: Group, view: InventoryView): RawDict {
  const hostsOf = hostEntries(view);
  const entries = [...groupsUnder(all)].map((group): [string, RawDict] => {
    const children = group === all ? [] : Array.from(group.children, ({ name }) => name);
    return [group.name, withoutEmpty({ children, hosts: hostsOf(group), vars: exportedVariables(group, view) })];
  });
  // A group that is named as a child must have a table, even an empty one.
  return new Map(entries.filter(([name, body]) => body.size > 0 || (name !== 'all' && name !== 'ungrouped')));
}

/** Gives a group's hosts, with their variables the first time that each comes. */
function hostEntries(view: InventoryView): (group: Group) => RawDict {
  const seen = new Set<string>();
  return (group) =>
    new Map(
      view.hostsOf(group).map(({ name }) => {
        const variables = seen.has(name) ? new Map() : view.hostVariables(name);
        seen.add(name);
        return [name, variables];
      }),
    );
}

function groupsUnder(top: Group): Set<Group> {
  const groups = new Set([top]);
  for (const group of groups) for (const child of group.children) groups.add(child);
  return groups;
}

function exportedVariables(group: Group, view: InventoryView): RawDict {
  return view.exports ? view.groupVariables(group) : new Map();
}

function withoutEmpty(sections: Record<string, RawValue>): RawDict {
  return new Map(Object.entries(sections).filter(([, section]) => !isEmpty(section)));
}

function isEmpty(section: RawValue): boolean {
  return section instanceof Map ? section.size === 0 : Array.isArray(section) && section.length === 0;
}
