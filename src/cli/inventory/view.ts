import type { Project } from '../../engine/run.js';
import { setVariable } from '../../inventory/combine.js';
import type { Group, Host } from '../../inventory/group.js';
import type { RawDict } from '../../values/raw-value.js';
import type { Layer } from '../../vars/layers.js';

/** The special variables, which say where a host is and are not its own. */
const LEFT_OUT = new Set(
  `ansible_config_file ansible_diff_mode ansible_facts ansible_forks ansible_inventory_sources ansible_limit
  ansible_playbook_python ansible_run_tags ansible_skip_tags ansible_verbosity ansible_version group_names groups
  inventory_dir inventory_file inventory_hostname inventory_hostname_short playbook_dir`.split(/\s+/),
);

/** The hosts and variables that a listing shows. Values are as written: no template is rendered. */
export class InventoryView {
  private hosts: ReadonlyMap<string, Host> | undefined;

  constructor(
    private readonly project: Project,
    /** Each variable stays with the group or host that sets it. */
    readonly exports: boolean,
    private readonly limit?: Pick<ReadonlySet<string>, 'has'>,
  ) {}

  /** `all` shows its hosts under their other groups. */
  hostsOf(group: Group): Host[] {
    return group.name === 'all' ? [] : [...group.hosts].filter(({ name }) => this.limit?.has(name) ?? true);
  }

  hostVariables(name: string): RawDict {
    const { inventory, settings, variables } = this.project;
    const host = this.exports ? this.hostNamed(name) : undefined;
    if (host) return this.combined(inventory.ownVariables(host, settings.playbookDir));
    return this.combined([...inventory.variableLayers(name, settings.playbookDir ?? settings.cwd), variables.extra]);
  }

  groupVariables(group: Group): RawDict {
    const { inventory, settings } = this.project;
    const variables = this.combined(inventory.ownVariables(group, settings.playbookDir));
    return group.priority === 1 ? variables : variables.set('ansible_group_priority', BigInt(group.priority));
  }

  /** The implicit localhost is in no group. */
  private hostNamed(name: string): Host | undefined {
    const { inventory } = this.project;
    this.hosts ??= new Map(
      [...inventory.groups().keys()].flatMap((group) =>
        Array.from(inventory.group(group)?.hosts ?? [], (host) => [host.name, host]),
      ),
    );
    return this.hosts.get(name);
  }

  private combined(layers: readonly Pick<Layer, 'get' | 'keys'>[]): RawDict {
    const variables: RawDict = new Map();
    for (const layer of layers) {
      for (const name of new Set(Array.from(layer.keys(), String))) {
        const value = LEFT_OUT.has(name) ? undefined : layer.get(name);
        if (value !== undefined) setVariable(variables, name, value, this.project.settings.hashBehaviour);
      }
    }
    return variables;
  }
}
