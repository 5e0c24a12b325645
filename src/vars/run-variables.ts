import { controllerPython } from '../inventory/localhost.js';
import type { TemplateServices } from '../template/contract.js';
import { lazyVariables } from '../template/templater.js';
import type { RawDict } from '../values/raw-value.js';
import type { Dict, Scalar } from '../values/value.js';
import { HostStore, type FactCache } from './host-store.js';
import { Hostvars } from './hostvars.js';
import { ComputedLayer, computations, DictLayer, LayeredVariables, type Layer } from './layers.js';
import { HOST_MAGIC, RUN_MAGIC, sharedList, type RunFacts } from './magic.js';

/** The layers that a play and a task add, by where they go among the host's. Each list is lowest first. */
export interface PlayLayers {
  /** Below the inventory: role defaults. */
  readonly defaults: readonly Layer[];
  /** Above facts: the `vars` of the play, its files, roles, blocks and the task. */
  readonly vars: readonly Layer[];
  /** Above `set_fact`: the parameters of roles and includes. */
  readonly parameters: readonly Layer[];
  /** Above extra variables. */
  readonly magic: readonly Layer[];
  /** Leaves out what tasks have set, which the name of a vars file cannot see. */
  readonly isBeforeTasks?: boolean;
}

const NO_LAYERS: PlayLayers = { defaults: [], vars: [], parameters: [], magic: [] };

const WHOLE_VIEWS = computations<{ hostvars?(): Dict; vars?(): Dict }>({
  hostvars: (views) => views.hostvars?.(),
  vars: (views) => views.vars?.(),
});

/** The variables of a run, and the one place that knows their precedence. */
export class RunVariables {
  /** `hash_behaviour = merge`. */
  readonly mergesDicts: boolean;
  readonly extra: Layer;
  private readonly stores = new Map<string, HostStore>();
  private readonly magicByFolder = new Map<string, Layer>();
  readonly hostvars: Hostvars;
  private python: string | undefined;
  private cachedGroups: { readonly version: number; readonly value: Dict } | undefined;

  constructor(
    private readonly run: RunFacts,
    /** One for each `-e`. */
    extra: readonly RawDict[],
    readonly services: TemplateServices,
    private readonly factCache?: FactCache,
  ) {
    this.mergesDicts = run.settings.hashBehaviour === 'merge';
    this.extra = new DictLayer('extra vars', extra, this.mergesDicts);
    this.hostvars = new Hostvars(run.inventory, services, (host, folder) => this.layered(host, folder, NO_LAYERS));
  }

  storeOf(host: string): HostStore {
    const { inventory, settings } = this.run;
    const name = inventory.nameOf(host);
    let store = this.stores.get(name);
    if (store === undefined) {
      const options = {
        injectsFacts: settings.injectFactsAsVars,
        mergesDicts: this.mergesDicts,
        cache: this.factCache,
        onChange: (variable?: Scalar): void => this.hostvars.noteChange(name, variable),
      };
      this.stores.set(name, (store = new HostStore(name, options)));
    }
    return store;
  }

  /** What a task sees on a host, or what a play sees before it has one. */
  visible(host: string | undefined, playbookFolder: string, play: PlayLayers): LayeredVariables {
    const views = {
      hostvars: () => this.hostvars.seenFrom(playbookFolder),
      vars: () => lazyVariables(variables, this.services),
    };
    // `vars` is not among its own keys, or nothing could walk it.
    const variables = this.layered(
      host,
      playbookFolder,
      play,
      new ComputedLayer('magic', WHOLE_VIEWS, views, ['vars']),
    );
    return variables;
  }

  /** With a loop's item or a task's own result on top, which `vars` then has too. */
  overlaid(variables: LayeredVariables, overlay: RawDict): LayeredVariables {
    if (overlay.size === 0) return variables;
    const view = new ComputedLayer('magic', WHOLE_VIEWS, { vars: () => lazyVariables(both, this.services) }, ['vars']);
    const both = variables.with(view, new DictLayer('task run', [overlay]));
    return both;
  }

  private layered(host: string | undefined, folder: string, play: PlayLayers, views?: Layer): LayeredVariables {
    const { inventory } = this.run;
    const store = host === undefined ? undefined : this.storeOf(host);
    const written = [
      ...play.defaults,
      ...(host === undefined ? [] : [this.inventoryLayer(host, folder)]),
      ...(store ? [store.factsLayer] : []),
      ...play.vars,
      ...(store && !play.isBeforeTasks ? [store.included, store.assigned] : []),
      ...play.parameters,
      this.extra,
    ];
    const magic = [
      this.magic(folder),
      ...(host === undefined ? [] : [new ComputedLayer('magic', HOST_MAGIC, { name: host, inventory })]),
      ...play.magic,
      ...(views ? [views] : []),
    ];
    return new LayeredVariables([...written, ...magic], this.mergesDicts ? written.length : 0);
  }

  private inventoryLayer(host: string, folder: string): Layer {
    return new DictLayer('inventory', this.run.inventory.variableLayers(host, folder), this.mergesDicts);
  }

  private magic(playbookFolder: string): Layer {
    let layer = this.magicByFolder.get(playbookFolder);
    if (layer === undefined) {
      const python = (): string => (this.python ??= controllerPython(this.run));
      layer = new ComputedLayer('magic', RUN_MAGIC, {
        ...this.run,
        playbookFolder,
        groups: () => this.groups(),
        python,
      });
      this.magicByFolder.set(playbookFolder, layer);
    }
    return layer;
  }

  private groups(): Dict {
    const { inventory } = this.run;
    if (this.cachedGroups?.version !== inventory.version) {
      const value = new Map(Array.from(inventory.groups(), ([name, hosts]) => [name, sharedList(hosts)]));
      this.cachedGroups = { version: inventory.version, value };
    }
    return this.cachedGroups.value;
  }
}
