import { UserError } from '../errors/user-error.js';
import { isRawDict, sourceText, type RawDict, type RawValue } from '../values/raw-value.js';
import type { InventoryContext } from './context.js';
import type { Graph } from './graph.js';
import { withAncestors, type Group, type Host } from './group.js';
import { isLocalName, Localhost } from './localhost.js';
import { splitPattern } from './pattern-terms.js';
import { matchTerms } from './patterns.js';
import { readSources } from './sources.js';
import { InventoryVariables, type InventoryLayer } from './variables.js';

/** What is worked out from the graph, until it changes. */
interface Views {
  groups?: ReadonlyMap<string, readonly string[]>;
  readonly members: Map<string, readonly string[]>;
}

/** The hosts and groups of a run. Callers share what it returns, and must not change it. */
export class Inventory {
  private graph: Graph;
  private variables: InventoryVariables;
  private views: Views = { members: new Map() };
  private changes = 0;
  private readonly localhost: Localhost;
  /** What tasks have added, to be added again after a refresh. */
  private readonly additions: (() => boolean)[] = [];

  constructor(
    readonly sources: readonly string[],
    readonly context: InventoryContext,
  ) {
    this.localhost = new Localhost(context.settings);
    this.graph = readSources(sources, context);
    this.variables = new InventoryVariables(sources, this.graph.all, context);
  }

  /** Grows with every change. */
  get version(): number {
    return this.changes;
  }

  /** In the order of the group `all`, which lacks the implicit localhost. */
  hostNames(): readonly string[] {
    return this.hostsOf('all');
  }

  has(host: string): boolean {
    return this.graph.hosts.has(host) || isLocalName(host);
  }

  /** The controller's names all stand for one host. */
  nameOf(host: string): string {
    return this.find(host)?.name ?? host;
  }

  match(pattern: string | readonly string[]): string[] {
    return this.matchTerms([pattern].flat().flatMap(splitPattern));
  }

  /** The same, for a pattern that is already split. */
  matchTerms(terms: readonly string[]): string[] {
    const { hostPatternMismatch } = this.context.settings;
    return matchTerms(terms, {
      hosts: this.graph.hosts,
      groups: this.graph.groups,
      hostsOf: (group) => this.hostsOf(group),
      localhost: (name) => this.localhost.find(name, this.graph)?.name,
      onMismatch: (term) => {
        const message = `Could not match supplied host pattern, ignoring: ${term}`;
        if (hostPatternMismatch === 'error') throw new UserError(message);
        if (hostPatternMismatch === 'warning') this.context.warn(message);
      },
    });
  }

  groups(): ReadonlyMap<string, readonly string[]> {
    return (this.views.groups ??= new Map(Array.from(this.graph.groups.keys(), (name) => [name, this.hostsOf(name)])));
  }

  /** The group of this name, with its children, hosts and priority. */
  group(name: string): Group | undefined {
    return this.graph.groups.get(name);
  }

  groupNamesOf(host: string): readonly string[] {
    const names = Array.from(withAncestors(this.find(host)?.groups ?? []), ({ name }) => name);
    return names.filter((name) => name !== 'all').toSorted();
  }

  /** Lowest first. A host that the inventory lacks, such as one that is only delegated to, has those of `all`. */
  variableLayers(host: string, playbookFolder: string): readonly RawDict[] {
    return this.variables.layersOf(this.find(host) ?? this.stranger(host), playbookFolder);
  }

  /** The same, each with its step of the precedence, and those of the sources as they were written. */
  variableOrigins(host: string, playbookFolder: string): InventoryLayer[] {
    return this.variables.originsOf(this.find(host) ?? this.stranger(host), playbookFolder);
  }

  /** What a group or host is given by name, without what it inherits. Lowest first. */
  ownVariables(owner: Group | Host, playbookFolder: string | undefined): readonly RawDict[] {
    return this.variables.ownLayers(owner, playbookFolder);
  }

  /** Each of these two says whether it changed anything. */
  addHost(name: string, groups: readonly string[], variables: RawDict): boolean {
    return this.add(() => {
      const isNew = !this.graph.hosts.has(name);
      const host = this.graph.host(name);
      if (isNew) this.graph.all.addHost(host);
      const before = new Map(host.variables);
      this.graph.setVariables(host, variables);
      const joined = groups.map((group) => this.join(host, group, []));
      this.graph.settle([], [host]);
      this.variables.forget(host);
      return isNew || joined.includes(true) || !isSame(before, host.variables);
    });
  }

  addToGroup(host: string, group: string, parents: readonly string[]): boolean {
    return this.add(() => {
      const member = this.find(host);
      return member !== undefined && this.join(member, group, parents);
    });
  }

  setPriority(name: string, priority: number): void {
    const group = this.graph.groups.get(name);
    if (group === undefined) return;
    group.priority = priority;
    this.variables.forget();
    this.noteChange();
  }

  refresh(): void {
    this.graph = readSources(this.sources, this.context);
    this.variables = new InventoryVariables(this.sources, this.graph.all, this.context);
    for (const addition of this.additions) addition();
    this.noteChange();
  }

  private join(host: Host, name: string, parentNames: readonly string[]): boolean {
    const group = this.graph.group(name);
    const parents = parentNames.map((parent) => this.graph.group(parent));
    const isMoved = parents.map((parent) => parent.addChild(group)).includes(true);
    const isJoined = group.addHost(host);
    this.graph.settle([group, ...parents], this.graph.hosts.has(host.name) ? [host] : []);
    this.variables.forget(isMoved ? undefined : host);
    return isMoved || isJoined;
  }

  private add(addition: () => boolean): boolean {
    const changed = addition();
    this.additions.push(addition);
    if (changed) this.noteChange();
    return changed;
  }

  private noteChange(): void {
    this.changes++;
    this.views = { members: new Map() };
  }

  private hostsOf(group: string): readonly string[] {
    let names = this.views.members.get(group);
    if (names === undefined) {
      names = this.graph.groups.get(group)?.allHostNames() ?? [];
      if (group === 'all') names = names.filter((name) => this.graph.hosts.has(name));
      this.views.members.set(group, names);
    }
    return names;
  }

  private find(name: string): Host | undefined {
    return this.graph.hosts.get(name) ?? this.localhost.find(name, this.graph);
  }

  private stranger(name: string): Host {
    return { name, variables: new Map(), given: [], groups: new Set() };
  }
}

function isSame(left: RawValue | undefined, right: RawValue | undefined): boolean {
  if (left === right) return true;
  if (isRawDict(left) && isRawDict(right)) {
    return left.size === right.size && [...left].every(([key, value]) => isSame(value, right.get(key)));
  }
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => isSame(item, right[index]));
  }
  return sourceText(left) !== undefined && sourceText(left) === sourceText(right);
}
