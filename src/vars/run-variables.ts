import type { TemplateServices, Variables } from '../template/contract.js';
import { lazyVariables } from '../template/templater.js';
import { LazyDict } from '../values/lazy-dict.js';
import type { RawDict } from '../values/raw-value.js';
import type { Dict } from '../values/value.js';
import { HostStore } from './host-store.js';
import { ComputedLayer, computations, LayeredVariables, type Layer } from './layers.js';
import { HOST_MAGIC, RUN_MAGIC, sharedList, type RunFacts } from './magic.js';

/** The layers that a play and a task add, by where they go among the host's. Each list is lowest first. */
export interface PlayLayers {
  /** Below the inventory: role defaults. */
  readonly defaults: readonly Layer[];
  /** Above facts: the `vars` of the play, its files, roles, blocks and the task. */
  readonly vars: readonly Layer[];
  /** Above `set_fact`: the parameters of roles and includes. */
  readonly parameters: readonly Layer[];
  /** Above extra variables: magic ones, and those of a loop. */
  readonly top: readonly Layer[];
  /** Leaves out what tasks have set, which the name of a vars file cannot see. */
  readonly isBeforeTasks?: boolean;
}

const NO_LAYERS: PlayLayers = { defaults: [], vars: [], parameters: [], top: [] };

const FACTS = computations<HostStore>({ ansible_facts: (store) => store.facts });

const WHOLE_VIEWS = computations<{ hostvars(): Dict; vars(): Dict }>({
  hostvars: (views) => views.hostvars(),
  vars: (views) => views.vars(),
});

/** The variables of a run, and the one place that knows their precedence. */
export class RunVariables {
  private readonly stores = new Map<string, HostStore>();
  private readonly magicByFolder = new Map<string, Layer>();
  private cachedGroups: { readonly version: number; readonly value: Dict } | undefined;

  constructor(
    private readonly run: RunFacts,
    readonly extra: RawDict,
    private readonly services: TemplateServices,
  ) {}

  storeOf(host: string): HostStore {
    const name = this.run.inventory.nameOf(host);
    let store = this.stores.get(name);
    if (store === undefined) this.stores.set(name, (store = new HostStore()));
    return store;
  }

  /** What a task sees on a host, or what a play sees before it has one. */
  visible(host: string | undefined, playbookFolder: string, play: PlayLayers): Variables {
    const layers = this.layers(host, playbookFolder, play);
    const views = new ComputedLayer(WHOLE_VIEWS, {
      hostvars: () => this.hostvars(playbookFolder),
      vars: () => lazyVariables(variables, this.services),
    });
    // `vars` is not among its own keys, or nothing could walk it.
    const variables = this.layered([...layers, { get: (name) => views.get(name), keys: () => ['hostvars'] }]);
    return variables;
  }

  private layers(host: string | undefined, folder: string, play: PlayLayers): Layer[] {
    const { defaults, vars, parameters, top } = play;
    if (host === undefined) return [...defaults, ...vars, ...parameters, this.extra, this.magic(folder), ...top];
    const { inventory, settings } = this.run;
    const store = this.storeOf(host);
    return [
      ...defaults,
      ...inventory.variableLayers(host, folder),
      ...(settings.injectFactsAsVars ? [store.injectedFacts] : [localFacts(store)]),
      new ComputedLayer(FACTS, store),
      ...vars,
      ...(play.isBeforeTasks ? [] : [store.included, store.assigned]),
      ...parameters,
      this.extra,
      this.magic(folder),
      new ComputedLayer(HOST_MAGIC, { name: host, inventory }),
      ...top,
    ];
  }

  private layered(layers: readonly Layer[]): Variables {
    return new LayeredVariables(layers, this.run.settings.hashBehaviour === 'merge');
  }

  /** Each host's variables without any play's. They may use `hostvars` in turn, which is not listed among them. */
  private hostvars(folder: string): Dict {
    const { inventory } = this.run;
    const has = (key: unknown): key is string => typeof key === 'string' && inventory.has(key);
    const nested: Layer = { get: (name) => (name === 'hostvars' ? this.hostvars(folder) : undefined), keys: () => [] };
    const variablesOf = (host: string): Variables => this.layered([...this.layers(host, folder, NO_LAYERS), nested]);
    return new LazyDict({
      keys: () => inventory.hostNames(),
      has,
      get: (host) => (has(host) ? lazyVariables(variablesOf(host), this.services) : undefined),
    });
  }

  private magic(playbookFolder: string): Layer {
    let layer = this.magicByFolder.get(playbookFolder);
    if (layer === undefined) {
      layer = new ComputedLayer(RUN_MAGIC, { ...this.run, playbookFolder, groups: () => this.groups() });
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

/** `ansible_local` is a variable even where other facts are not. */
function localFacts({ facts }: HostStore): Layer {
  const local = facts.get('ansible_local');
  return new Map(local === undefined ? [] : [['ansible_local', local]]);
}
