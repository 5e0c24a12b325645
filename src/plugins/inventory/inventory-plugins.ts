import type { Settings } from '../../config/settings.js';
import { LoadError, UserError } from '../../errors/user-error.js';
import { setVariable } from '../../inventory/combine.js';
import { HOST_GROUP_VARS, type GrowingInventory, type InventoryPlugins } from '../../inventory/context.js';
import { Group, withAncestors, type Host } from '../../inventory/group.js';
import type { RawDict } from '../../values/raw-value.js';
import type { Fault } from '../process/conversation.js';
import type { Python, Request } from '../process/python.js';
import type { PluginSearch } from '../search.js';
import { decodeVariables, encode, type Wire } from '../transit.js';
import { applyInventory, encodeInventory, type InventoryWire } from './graph-transit.js';

type Owner = Group | Host;
type Parsed = InventoryWire | { readonly declined: true } | { readonly absent: true };
type Found = { readonly variables: Wire } | { readonly fault: Fault };

interface VarsPlugin {
  readonly name: string;
  /** It runs only while the inventory is read. */
  readonly isEarly: boolean;
}

export interface InventoryOptions {
  readonly settings: Settings;
  readonly flushCache: boolean;
  /** A `!vault` value that a plugin has decrypted. */
  onSecret(text: string): void;
}

export class PythonInventory implements InventoryPlugins {
  readonly unreadSources = new Map<string, UserError>();
  private inventory: GrowingInventory | undefined;
  private sourceFolders: readonly string[] = [];
  private order: readonly VarsPlugin[] = [];
  /** By host or group, and then by plugin and folder. A fault counts only when those variables are read. */
  private readonly known = new WeakMap<Owner, Map<string, RawDict | UserError>>();

  constructor(
    private readonly python: Python,
    private readonly search: PluginSearch,
    private readonly options: InventoryOptions,
  ) {}

  /** The hosts and groups as last read. */
  get graph(): GrowingInventory | undefined {
    return this.inventory;
  }

  parse(name: string, source: string, inventory: GrowingInventory, earlierSources: readonly string[]): boolean {
    if (!this.search.mayHave('inventory', name)) throw this.search.absence('inventory', name);
    const parsed = this.python.call<Parsed>({
      do: 'inventory.parse',
      kind: 'inventory',
      name,
      source,
      earlierSources,
      flushCache: this.options.flushCache,
      inventory: encodeInventory(inventory),
    });
    if ('absent' in parsed) throw this.search.absence('inventory', name);
    if ('declined' in parsed) return false;
    applyInventory(parsed, inventory, (wire) => decodeVariables(wire, this.options.onSecret));
    return true;
  }

  noteUnread(source: string, fault: UserError): void {
    this.unreadSources.set(source, fault);
  }

  finish(inventory: GrowingInventory, sourceFolders: readonly string[]): void {
    Object.assign(this, { inventory, sourceFolders });
    const request = this.orderRequest();
    this.order = request ? loading(() => this.python.call(request)) : this.nativeOrder();
    const owners = [...inventory.groups.values(), ...inventory.hosts.values()];
    for (const base of sourceFolders) {
      for (const { name } of this.order.filter(({ isEarly }) => isEarly)) {
        this.remember(name, base, owners, this.python.call(varsRequest(name, base, owners)));
        for (const owner of owners) {
          for (const [key, value] of this.variablesOf(name, base, owner)) {
            setVariable(owner.variables, key, value, this.options.settings.hashBehaviour);
          }
        }
      }
    }
  }

  varsPlugins(): readonly string[] {
    return this.order.filter(({ isEarly }) => !isEarly).map(({ name }) => name);
  }

  variablesOf(name: string, base: string, owner: Owner): RawDict {
    const key = `${name} ${base}`;
    if (!this.known.get(owner)?.has(key)) {
      this.remember(
        name,
        base,
        [owner],
        loading(() => this.python.block(varsRequest(name, base, [owner]))),
      );
    }
    const variables = this.known.get(owner)?.get(key) ?? new Map();
    if (variables instanceof UserError) throw variables;
    return variables;
  }

  /**
   * Finds the vars plugins that roles have brought, and asks all of them about these hosts while signals are heard.
   * For any other host, the run waits when its variables are first read.
   */
  async readAhead(hostsByFolder: () => Map<string, readonly string[]>, signal?: AbortSignal): Promise<void> {
    const request = this.orderRequest();
    if (request === undefined) return;
    this.order = await this.python.talk<VarsPlugin[]>(request, { signal }).catch(refuse);
    const byFolder = hostsByFolder();
    const everyone = [...byFolder.values()].flat();
    for (const [base, names] of new Map([...byFolder, ...this.sourceFolders.map((at) => [at, everyone] as const)])) {
      const hosts = [...new Set(names)].flatMap((name) => this.inventory?.hosts.get(name) ?? []);
      const owners = [...withAncestors(hosts.flatMap(({ groups }) => [...groups])), ...hosts];
      for (const name of this.varsPlugins().filter((plugin) => plugin !== HOST_GROUP_VARS)) {
        const found = await this.python.talk<Found[]>(varsRequest(name, base, owners), { signal }).catch(refuse);
        this.remember(name, base, owners, found);
      }
    }
  }

  private remember(name: string, base: string, owners: readonly Owner[], found: readonly Found[]): void {
    for (const [index, owner] of owners.entries()) {
      const outcome = found[index] ?? { variables: null };
      const error = 'fault' in outcome && this.python.errorOf(outcome.fault, { kind: 'vars', name });
      const entry = error
        ? new LoadError(`the vars plugin "${name}" failed for ${owner.name}: ${error.message}`, error)
        : decodeVariables('variables' in outcome ? outcome.variables : null, this.options.onSecret);
      this.known.set(owner, (this.known.get(owner) ?? new Map()).set(`${name} ${base}`, entry));
    }
  }

  private nativeOrder(): VarsPlugin[] {
    const names = this.options.settings.varsPluginsEnabled.map((name) =>
      name.replace(/^ansible\.(builtin|legacy)\./, ''),
    );
    return names.map((name) => ({ name, isEarly: false }));
  }

  /** None is needed if `host_group_vars` is the only one. */
  private orderRequest(): Request | undefined {
    const own = [...new Set(this.search.ownFiles('vars').map(({ name }) => name))].toSorted();
    const enabled = this.nativeOrder().map(({ name }) => name);
    const isNative = own.length === 0 && enabled.every((name) => name === HOST_GROUP_VARS);
    return isNative ? undefined : { do: 'inventory.list_vars_plugins', own, enabled };
  }
}

function varsRequest(name: string, base: string, owners: readonly Owner[]): Request {
  const entities = owners.map((owner) => ({
    name: owner.name,
    isHost: !(owner instanceof Group),
    variables: encode(owner.variables),
    groups: owner instanceof Group ? [] : Array.from(withAncestors(owner.groups), (group) => group.name),
  }));
  return { do: 'inventory.get_vars', kind: 'vars', name, base, entities };
}

function loading<Result>(load: () => Result): Result {
  try {
    return load();
  } catch (error) {
    return refuse(error);
  }
}

function refuse(error: unknown): never {
  const isOfPlugin = error instanceof UserError && error.exitCode === 1;
  throw isOfPlugin ? new LoadError(`a vars plugin cannot be used: ${error.message}`, error) : error;
}
