import { existsSync, readdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import { isFolder } from '../disk/status.js';
import { onFile } from '../disk/file-error.js';
import { displayPath } from '../errors/position.js';
import { LoadError, UserError } from '../errors/user-error.js';
import { isRawDict, type RawDict, type RawValue } from '../values/raw-value.js';
import type { FileLoader } from '../yaml/file-loader.js';
import { SourceList } from '../yaml/source-nodes.js';
import { HOST_GROUP_VARS, type InventoryContext } from './context.js';
import { Group, type Host } from './group.js';

/** Reads `group_vars` and `host_vars`, each file once. */
export class VarsFolders {
  /** By folder and then by name. A folder that does not exist has no table. */
  private readonly known = new Map<string, Map<string, RawDict[]> | undefined>();

  constructor(private readonly context: InventoryContext) {}

  /** What every vars plugin finds in the folder `base` for these groups or this host, lowest first. */
  layersOfAll(base: string, owners: readonly (Group | Host)[]): RawDict[] {
    const { plugins } = this.context;
    return (plugins?.varsPlugins() ?? [HOST_GROUP_VARS]).flatMap((plugin) =>
      owners.flatMap((owner) =>
        plugins === undefined || plugin === HOST_GROUP_VARS
          ? this.layers(base, owner instanceof Group ? 'group_vars' : 'host_vars', owner.name)
          : plugins.variablesOf(plugin, base, owner),
      ),
    );
  }

  /** One dict for each file that belongs to the group or host `name`, lowest first. */
  layers(base: string, kind: 'group_vars' | 'host_vars', name: string): readonly RawDict[] {
    const folder = `${base}/${kind}`;
    if (!this.known.has(folder)) this.known.set(folder, isFolder(folder) ? new Map() : undefined);
    const byName = this.known.get(folder);
    // A name that starts with a slash is the path of a chroot.
    if (byName === undefined || name.startsWith('/')) return [];
    let layers = byName.get(name);
    if (layers === undefined) {
      layers = this.filesFor(join(folder, name)).flatMap((path) => this.read(path));
      byName.set(name, layers);
    }
    return layers;
  }

  /** Only the first spelling that exists counts: `web` hides `web.yml`, and that hides `web.yaml`. */
  private filesFor(stem: string): string[] {
    const endings = ['', ...this.context.settings.yamlValidExtensions];
    const path = endings.map((ending) => stem + ending).find((candidate) => existsSync(candidate));
    if (path === undefined) return [];
    return isFolder(path) ? this.filesIn(path) : [path];
  }

  private filesIn(folder: string): string[] {
    return sortedEntries(folder).flatMap((name) => {
      const [path, ending] = [join(folder, name), extname(name)];
      if (name.startsWith('.') || name.endsWith('~') || !existsSync(path)) return [];
      if (isFolder(path)) return ending === '' ? this.filesIn(path) : [];
      return ending === '' || this.context.settings.yamlValidExtensions.includes(ending) ? [path] : [];
    });
  }

  private read(path: string): RawDict[] {
    const value = loadOrRefuse(this.context.files, path);
    if (isRawDict(value)) return [value];
    if (!value || (Array.isArray(value) && value.length === 0)) return [];
    throw new LoadError(`${displayPath(path)} must hold a mapping of variables`, {
      position: value instanceof SourceList ? value.position : undefined,
      hint: 'write each as "name: value"',
    });
  }
}

/** Whatever keeps such a file from being read, a missing vault password too, is exit code 4 in Ansible. */
function loadOrRefuse(files: FileLoader, path: string): RawValue {
  try {
    return files.loadData(path);
  } catch (error) {
    throw error instanceof UserError ? new LoadError(error.message, error) : error;
  }
}

export function sortedEntries(folder: string): string[] {
  return onFile('list', folder, () => readdirSync(folder)).toSorted();
}
