import { LIMITS } from '../errors/limits.js';
import { UserError } from '../errors/user-error.js';
import type { RawDict } from '../values/raw-value.js';

export interface Host {
  readonly name: string;
  readonly variables: RawDict;
  /** What `variables` was made from, lowest first. */
  readonly given: RawDict[];
  /** Those that name it, without their parents. */
  readonly groups: Set<Group>;
}

export class Group {
  readonly variables: RawDict = new Map();
  /** What `variables` was made from, lowest first. */
  readonly given: RawDict[] = [];
  readonly hosts = new Set<Host>();
  readonly children = new Set<Group>();
  readonly parents = new Set<Group>();
  priority = 1;
  /** The length of the longest chain of parents. */
  depth = 0;

  constructor(readonly name: string) {}

  /** Each of these two says whether it changed anything. */
  addHost(host: Host): boolean {
    if (this.hosts.has(host)) return false;
    this.hosts.add(host);
    host.groups.add(this);
    return true;
  }

  addChild(child: Group): boolean {
    if (this.children.has(child)) return false;
    if (child.name === 'all' || withAncestors([this]).has(child)) {
      throw new UserError(`the group "${child.name}" cannot be a child of "${this.name}": it would hold itself`);
    }
    child.deepen(this.depth + 1);
    this.children.add(child);
    child.parents.add(this);
    return true;
  }

  removeHost(host: Host): void {
    this.hosts.delete(host);
    host.groups.delete(this);
  }

  /** Its own hosts, then those of its children, level by level. */
  allHostNames(): string[] {
    const names = new Set<string>();
    for (const group of reachable([this], 'children')) for (const { name } of group.hosts) names.add(name);
    return [...names];
  }

  private deepen(depth: number): void {
    if (depth <= this.depth) return;
    if (depth > LIMITS.nesting) throw new UserError(`groups are nested more than ${LIMITS.nesting} deep`);
    this.depth = depth;
    for (const child of this.children) child.deepen(depth + 1);
  }
}

export function withAncestors(groups: Iterable<Group>): Set<Group> {
  return reachable(groups, 'parents');
}

/** The order in which groups give variables: the last wins. */
export function byPrecedence(left: Group, right: Group): number {
  return left.depth - right.depth || left.priority - right.priority || (left.name < right.name ? -1 : 1);
}

function reachable(start: Iterable<Group>, direction: 'children' | 'parents'): Set<Group> {
  const found = new Set(start);
  // A set's iterator also visits what is added on the way, which makes this breadth first.
  for (const group of found) for (const next of group[direction]) found.add(next);
  return found;
}
