import type { Inventory } from '../inventory/inventory.js';
import type { TemplateServices, Variables } from '../template/contract.js';
import { lazyVariables } from '../template/templater.js';
import { LazyDict } from '../values/lazy-dict.js';
import type { Dict, Scalar } from '../values/value.js';

/**
 * `hostvars`. What templates have worked out from it stands until a variable changes that one of them has read through
 * it, so a task that reads all hosts and registers its result does not start anew on each host.
 */
export class Hostvars {
  /** Grows when a variable changes that has been read through it. */
  changes = 0;
  private readonly entriesByFolder = new Map<string, Map<string, Dict>>();
  private inventoryVersion: number;
  /** Also those that no host had. */
  private readonly namesRead = new Set<Scalar>();
  private wereNamesListed = false;

  constructor(
    private readonly inventory: Inventory,
    private readonly services: TemplateServices,
    /** A host's variables without any play's. */
    private readonly variablesOf: (host: string, playbookFolder: string) => Variables,
  ) {
    this.inventoryVersion = inventory.version;
  }

  seenFrom(playbookFolder: string): Dict {
    const { inventory } = this;
    const entries = this.entriesByFolder.get(playbookFolder) ?? new Map<string, Dict>();
    this.entriesByFolder.set(playbookFolder, entries);
    return new LazyDict({
      keys: () => inventory.hostNames(),
      has: (host) => typeof host === 'string' && inventory.has(host),
      get: (host) => (typeof host === 'string' ? this.entryOf(host, playbookFolder, entries) : undefined),
      stamp: () => `${inventory.version} ${this.changes} ${playbookFolder}`,
    });
  }

  /** Without a name, any of the host's variables may have changed. */
  noteChange(host: string, name?: Scalar): void {
    if (name !== undefined && !this.wereNamesListed && !this.namesRead.has(name)) return;
    this.changes++;
    for (const entries of this.entriesByFolder.values()) entries.delete(host);
  }

  private entryOf(host: string, playbookFolder: string, entries: Map<string, Dict>): Dict | undefined {
    const { inventory } = this;
    if (this.inventoryVersion !== inventory.version) {
      this.inventoryVersion = inventory.version;
      for (const outdated of this.entriesByFolder.values()) outdated.clear();
    }
    const known = entries.get(host);
    if (known !== undefined || !inventory.has(host)) return known;
    const entry = lazyVariables(this.watched(this.variablesOf(host, playbookFolder)), this.services, true);
    // `localhost` and `127.0.0.1` may share a store, which knows one name only.
    if (inventory.nameOf(host) === host) entries.set(host, entry);
    return entry;
  }

  private watched(variables: Variables): Variables {
    return {
      get: (name) => {
        this.namesRead.add(name);
        return variables.get(name);
      },
      names: () => {
        this.wereNamesListed = true;
        return variables.names();
      },
      isSecret: (name) => variables.isSecret?.(name) ?? true,
    };
  }
}
