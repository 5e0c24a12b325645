import type { RawDict } from '../values/raw-value.js';
import type { InventoryContext } from './context.js';
import { byPrecedence, withAncestors, type Group, type Host } from './group.js';
import { sourceFolders } from './sources.js';
import { VarsFolders } from './vars-folders.js';

const GROUP_STEP = /^(all|groups)_(inventory|plugins_inventory|plugins_play)$/;
const HOST_STEPS = ['host_inventory', 'host_plugins_inventory', 'host_plugins_play'];

/** One dict of a host's variables, and what gives it its rank. */
export interface InventoryLayer {
  readonly variables: RawDict;
  readonly owner: Group | Host;
  /** Its entry in the setting `precedence`, or one of the steps for the host, which come after those. */
  readonly step: string;
  readonly source: 'inventory' | 'beside the inventory' | 'beside the playbook';
  /** The one that holds `group_vars` and `host_vars`. */
  readonly folder: string | undefined;
}

/** Without a folder, what the sources say of these. */
type Step = Omit<InventoryLayer, 'variables' | 'owner'> & { readonly owners: readonly (Group | Host)[] };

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
    this.sourceFolders = sourceFolders(sources, context.settings.cwd);
  }

  layersOf(host: Host, playbookFolder: string): readonly RawDict[] {
    const known = this.byHost.get(host);
    if (known?.playbookFolder === playbookFolder) return known.layers;
    const layers = this.stepsOf(host, playbookFolder)
      .flatMap(({ folder, owners }) =>
        folder === undefined ? owners.map(({ variables }) => variables) : this.folders.layersOfAll(folder, owners),
      )
      .filter(({ size }) => size > 0);
    this.byHost.set(host, { playbookFolder, layers });
    return layers;
  }

  originsOf(host: Host, playbookFolder: string): InventoryLayer[] {
    return this.stepsOf(host, playbookFolder).flatMap(({ owners, ...step }) =>
      owners.flatMap((owner) => {
        const dicts = step.folder === undefined ? owner.given : this.folders.layersOfAll(step.folder, [owner]);
        return dicts.map((variables) => ({ ...step, owner, variables }));
      }),
    );
  }

  ownLayers(owner: Group | Host, playbookFolder: string | undefined): RawDict[] {
    const bases = playbookFolder === undefined ? this.sourceFolders : [...this.sourceFolders, playbookFolder];
    return [owner.variables, ...bases.flatMap((base) => this.folders.layersOfAll(base, [owner]))];
  }

  /** After a change to one host, or to the order of groups and so to any host. */
  forget(host?: Host): void {
    if (host) this.byHost.delete(host);
    else this.byHost = new WeakMap();
  }

  private stepsOf(host: Host, playbookFolder: string): Step[] {
    const groups = [...withAncestors(host.groups)].filter((group) => group !== this.all).toSorted(byPrecedence);
    const ofPlaybook = this.sourceFolders.includes(playbookFolder) ? 'beside the inventory' : 'beside the playbook';
    const stepsFor = (step: string, owners: Step['owners']): Step[] => {
      if (step.endsWith('_plugins_play')) return [{ step, owners, source: ofPlaybook, folder: playbookFolder }];
      if (!step.includes('_plugins_')) return [{ step, owners, source: 'inventory', folder: undefined }];
      return this.sourceFolders.map((folder) => ({ step, owners, source: 'beside the inventory', folder }));
    };
    const ofGroups = this.context.settings.precedence.flatMap((step) => {
      if (GROUP_STEP.test(step)) return stepsFor(step, step.startsWith('all') ? [this.all] : groups);
      this.context.warn(`Ignoring unknown variable precedence entry: ${step}`);
      return [];
    });
    return [...ofGroups, ...HOST_STEPS.flatMap((step) => stepsFor(step, [host]))];
  }
}
