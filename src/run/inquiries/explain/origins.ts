import { Group } from '../../../inventory/group.js';
import type { InventoryLayer } from '../../../inventory/variables.js';
import { positionIn, type Definition, type LayeredVariables, type LayerKind } from '../../../vars/layers.js';

/** A definition, with its place in the inventory if it has one. */
export interface Origin extends Definition {
  readonly layer?: InventoryLayer;
}

const KIND_NAMES: Partial<Record<LayerKind, string>> = {
  'task vars': 'block or task vars',
  parameters: 'vars of an include',
  magic: 'special variables',
};

const AMONG_EQUALS: Partial<Record<LayerKind, string>> = {
  'role defaults': "a role's own defaults win, and then those of the later role",
  'role vars': "a role's own vars win, and then those of the later role",
  vars_files: 'a later file wins',
  'task vars': 'the innermost vars win',
  'role parameters': 'the innermost role wins',
  parameters: 'the innermost include wins',
  'play vars': 'the vars of import_playbook win',
  'extra vars': 'a later -e wins',
};

/** Every definition of a variable, each once. The one that wins comes first. */
export function originsOf(
  name: string,
  variables: LayeredVariables,
  inventory: () => readonly InventoryLayer[],
): Origin[] {
  const definitions = variables.definitions(name);
  const first = definitions.findIndex(({ kind }) => kind === 'inventory');
  const origins = definitions.flatMap((definition, index): Origin[] => {
    if (definition.kind !== 'inventory') return [definition];
    if (index !== first) return [];
    // What the inventory gives of its own accord, such as `inventory_dir`, is written nowhere.
    const written = inventoryOrigins(name, inventory());
    return written.length > 0 ? written : [definition];
  });
  // A role's files are there for the whole play and again for its own tasks.
  const isSame = (one: Origin, other: Origin): boolean =>
    one.position?.file === other.position?.file &&
    one.position?.offset === other.position?.offset &&
    one.value === other.value;
  return origins.filter((origin, index) => origins.findIndex((other) => isSame(origin, other)) === index);
}

/** In the words of Ansible's manual, such as `role defaults` or `group_vars of web`. */
export function layerName({ kind, layer }: Origin): string {
  if (layer === undefined) return KIND_NAMES[kind] ?? kind;
  const { owner, source } = layer;
  if (source === 'inventory')
    return owner instanceof Group ? `inventory vars of the group ${owner.name}` : 'inventory vars of the host';
  const files = owner instanceof Group ? `group_vars of ${owner.name}` : 'host_vars';
  return source === 'beside the playbook' ? `${files} ${source}` : files;
}

export function whyItLoses(loser: Origin, winner: Origin): string {
  const byRank = `precedence: ${layerName(winner)} over ${layerName(loser)}`;
  if (loser.kind !== winner.kind) return byRank;
  if (!loser.layer || !winner.layer) return AMONG_EQUALS[loser.kind] ?? 'the later one wins';
  if (loser.layer.step !== winner.layer.step) return byRank;
  if (loser.layer.folder !== winner.layer.folder) return 'the directory of a later -i wins';
  const [low, high] = [loser.layer.owner, winner.layer.owner];
  if (low === high || !(low instanceof Group && high instanceof Group)) return 'a later file or line wins';
  if (low.depth !== high.depth) return `the group ${high.name} is nested deeper than ${low.name}`;
  if (low.priority !== high.priority)
    return `${high.name} has the higher ansible_group_priority: ${high.priority} to ${low.priority}`;
  return `${high.name} and ${low.name} have the same depth and priority, so the later name in the alphabet wins`;
}

function inventoryOrigins(name: string, layers: readonly InventoryLayer[]): Origin[] {
  return layers.toReversed().flatMap((layer): Origin[] => {
    const value = layer.variables.get(name);
    return value === undefined
      ? []
      : [{ kind: 'inventory', value, position: positionIn(layer.variables, name), layer }];
  });
}
