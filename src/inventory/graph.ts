import { LIMITS } from '../errors/limits.js';
import { UserError } from '../errors/user-error.js';
import type { RawDict, RawValue } from '../values/raw-value.js';
import { setVariable } from './combine.js';
import type { InventoryContext } from './context.js';
import { Group, type Host } from './group.js';

/** What cannot stand in the name of a variable, and so in `groups.name`. */
const ODD_CHARACTERS = /^\p{Nd}|[^\p{L}\p{N}_]/gu;

/** Hosts and groups, as the sources fill them in. */
export class Graph {
  readonly hosts = new Map<string, Host>();
  readonly groups = new Map<string, Group>();
  readonly all: Group;
  readonly ungrouped: Group;
  /** The source being read. A host belongs to the first that names it. */
  source: { readonly name: string; readonly folder: string } | undefined;

  constructor(private readonly context: InventoryContext) {
    this.all = this.group('all');
    this.ungrouped = this.group('ungrouped');
    this.all.addChild(this.ungrouped);
  }

  /** The group of this name, which is made if it is new. */
  group(written: string): Group {
    if (written === '') throw new UserError('a group needs a name');
    const name = this.groupName(written);
    let group = this.groups.get(name);
    if (group === undefined) this.groups.set(name, (group = new Group(name)));
    return group;
  }

  groupName(written: string): string {
    const { forceValidGroupNames: rule } = this.context.settings;
    const valid = written.replace(ODD_CHARACTERS, '_');
    if (valid === written || rule === 'ignore') return written;
    if (rule === 'silently') return valid;
    const outcome = rule === 'always' ? 'and automatically replaced' : 'but not replaced';
    this.context.warn(`Invalid characters were found in group names ${outcome}`);
    return rule === 'always' ? valid : written;
  }

  /** The host of this name, which is made if it is new. Only then does `port` count. */
  host(name: string, port?: bigint): Host {
    const known = this.hosts.get(name);
    if (known) return known;
    if (name === '') throw new UserError('a host needs a name');
    if (this.hosts.size >= LIMITS.hosts) throw tooManyHosts();
    const variables: RawDict = new Map();
    if (port) variables.set('ansible_port', port);
    variables.set('inventory_file', this.source?.name ?? null);
    variables.set('inventory_dir', this.source?.folder ?? null);
    const host = { name, variables, given: [], groups: new Set<Group>() };
    this.hosts.set(name, host);
    return host;
  }

  /** As in Ansible, what a source gives to a host goes to the group of the same name, if there is one by then. */
  setVariables(named: Host | Group, variables: RawDict): void {
    const owner = (this.source && this.groups.get(named.name)) ?? named;
    if (variables.size > 0) owner.given.push(variables);
    for (const [name, value] of variables) {
      if (owner instanceof Group && name === 'ansible_group_priority') owner.priority = toPriority(value);
      else setVariable(owner.variables, name, value, this.context.settings.hashBehaviour);
    }
  }

  /** Puts every group under `all`, and in `ungrouped` just the hosts that have no other group. */
  settle(groups: Iterable<Group> = this.groups.values(), hosts: Iterable<Host> = this.hosts.values()): void {
    for (const group of groups) {
      if (group !== this.all && group.parents.size === 0) this.all.addChild(group);
      if (this.hosts.has(group.name)) this.context.warn(`Found both group and host with same name: ${group.name}`);
    }
    for (const host of hosts) {
      const builtIn = Number(host.groups.has(this.all)) + Number(host.groups.has(this.ungrouped));
      if (host.groups.size > builtIn) this.ungrouped.removeHost(host);
      else this.ungrouped.addHost(host);
    }
  }
}

export function tooManyHosts(): UserError {
  return new UserError(`the inventory would hold more than ${LIMITS.hosts} hosts`);
}

function toPriority(value: RawValue): number {
  const isWhole = typeof value === 'string' ? /^\s*[-+]?\d+\s*$/.test(value) : typeof value !== 'object';
  if (!isWhole) throw new UserError('ansible_group_priority must be a whole number');
  return Math.trunc(Number(value));
}
