import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { isFolder } from '../disk/status.js';
import type { RawDict } from '../values/raw-value.js';
import type { InventoryContext } from './context.js';
import { byPrecedence, withAncestors, Group, type Host } from './group.js';
import { VarsFolders } from './vars-folders.js';

/** Orders what the sources, `group_vars` and `host_vars` say of a host. Hosts share their groups' dicts. */
export class InventoryVariables {
  private readonly folders: VarsFolders;
  private readonly sourceFolders: readonly string[];
  private byHost = new WeakMap<Host, { readonly playbookFolder: string; readonly layers: readonly RawDict[] }>();

  constructor(
    sources: readonly string[],
    private readonly all: Group,
    private readonly context: InventoryContext,
  ) {
    this.folders = new VarsFolders(context);
    const { cwd } = context.settings;
    this.sourceFolders = sources
      .filter((source) => !source.includes(',') || existsSync(resolve(cwd, source)))
      .map((source) => resolve(cwd, isFolder(resolve(cwd, source)) ? source : dirname(source)));
  }

  layersOf(host: Host, playbookFolder: string): readonly RawDict[] {
    const known = this.byHost.get(host);
    if (known?.playbookFolder === playbookFolder) return known.layers;
    const layers = [...this.groupLayers(host, playbookFolder), ...this.ownLayers(host, playbookFolder)].filter(
      ({ size }) => size > 0,
    );
    this.byHost.set(host, { playbookFolder, layers });
    return layers;
  }

  ownLayers(owner: Group | Host, playbookFolder: string | undefined): RawDict[] {
    const bases = playbookFolder === undefined ? this.sourceFolders : [...this.sourceFolders, playbookFolder];
    const kind = owner instanceof Group ? 'group_vars' : 'host_vars';
    return [owner.variables, ...bases.flatMap((base) => this.folders.layers(base, kind, owner.name))];
  }

  /** After a change to one host, or to the order of groups and so to any host. */
  forget(host?: Host): void {
    if (host) this.byHost.delete(host);
    else this.byHost = new WeakMap();
  }

  private groupLayers(host: Host, playbookFolder: string): RawDict[] {
    const groups = [...withAncestors(host.groups)].filter((group) => group !== this.all).toSorted(byPrecedence);
    const files = (bases: readonly string[], owners: readonly Group[]): RawDict[] =>
      bases.flatMap((base) => owners.flatMap(({ name }) => this.folders.layers(base, 'group_vars', name)));
    const steps = new Map<string, () => RawDict[]>([
      ['all_inventory', () => [this.all.variables]],
      ['groups_inventory', () => groups.map((group) => group.variables)],
      ['all_plugins_inventory', () => files(this.sourceFolders, [this.all])],
      ['all_plugins_play', () => files([playbookFolder], [this.all])],
      ['groups_plugins_inventory', () => files(this.sourceFolders, groups)],
      ['groups_plugins_play', () => files([playbookFolder], groups)],
    ]);
    return this.context.settings.precedence.flatMap((name) => {
      const step = steps.get(name);
      if (step === undefined) this.context.warn(`Ignoring unknown variable precedence entry: ${name}`);
      return step?.() ?? [];
    });
  }
}
