import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ansibleCoreFolder } from '../../config/ansible-core.js';
import { collectionFolder } from '../../config/collections.js';
import type { Settings } from '../../config/settings.js';
import { isFile, isFolder } from '../../disk/status.js';
import { onFile } from '../../disk/file-error.js';
import type { ModuleSearch } from '../module.js';
import { RunMemory } from '../run-memory.js';

export const BUILTIN = 'ansible.builtin';

// Documentation, leftovers of editors and of Python, and modules for Windows.
const NOT_CODE = /\.(py[co]|swp|bak|rpm|md|txt|rst|ya?ml|ini|ps1)$|~$|^\.|^__init__\./;

const listings = new RunMemory<readonly string[]>();

/** The folders on the controller in which one task's Python code is looked for. */
export class Places {
  private foundSharedCode: readonly string[] | undefined;
  private foundPlaybookFolder: string | undefined;

  constructor(
    readonly search: ModuleSearch,
    readonly settings: Settings,
  ) {}

  /** Equal for tasks that find the same. */
  get key(): string {
    return [...this.search.folders, '', ...this.search.collections].join('\0');
  }

  /** Equal for tasks that find the same `module_utils`, as the tasks of most roles do. */
  get sharedCodeKey(): string {
    return [this.playbookFolder, ...this.sharedCode()].join('\0');
  }

  get core(): string | undefined {
    return ansibleCoreFolder(this.settings);
  }

  /** For `ansible.builtin` this is ansible-core's folder. */
  collection(name: string): string | undefined {
    return name === BUILTIN ? this.core : collectionFolder(this.settings, this.playbookFolder, name);
  }

  /** A module of the project's own, or one on the configured module path. */
  ownModule(name: string): string | undefined {
    const configured = this.settings.library.flatMap((folder) => this.withSubfolders(folder, 2));
    return this.fileNamed(name, [...this.beside('library'), ...configured]);
  }

  moduleOf(collection: string, name: string): string | undefined {
    return this.pluginOf(collection, collection === BUILTIN ? 'modules' : 'plugins/modules', name);
  }

  /** `name` may lead into subfolders, with dots. */
  pluginOf(collection: string, subfolder: string, name: string): string | undefined {
    const root = this.collection(collection);
    const parts = name.split('.');
    return root && this.fileNamed(parts.at(-1) ?? '', [join(root, subfolder, ...parts.slice(0, -1))]);
  }

  /** The folders that together make up `ansible.module_utils`. The first that has a name wins. */
  sharedCode(): readonly string[] {
    const core = this.core === undefined ? [] : [join(this.core, 'module_utils')];
    this.foundSharedCode ??= [...this.beside('module_utils'), ...this.settings.moduleUtils, ...core].filter(isFolder);
    return this.foundSharedCode;
  }

  beside(subfolder: string): string[] {
    return this.search.folders.map((folder) => join(folder, subfolder));
  }

  codeIn(folder: string): readonly string[] {
    return listings.recall(this.settings, folder, () =>
      isFolder(folder)
        ? onFile('list', folder, () => readdirSync(folder))
            .filter((name) => !NOT_CODE.test(name))
            .sort()
        : [],
    );
  }

  /** The one beside which `collections/` is looked for. */
  private get playbookFolder(): string {
    const { folders } = this.search;
    this.foundPlaybookFolder ??=
      folders.findLast((folder) => existsSync(join(folder, 'collections'))) ?? folders.at(-1);
    return this.foundPlaybookFolder ?? '.';
  }

  /** A module may have any extension or none. One that is deprecated starts with an underscore. */
  private fileNamed(name: string, folders: readonly string[]): string | undefined {
    const named = (stem: string): string[] =>
      folders.flatMap((folder) =>
        this.codeIn(folder)
          .filter((file) => file.startsWith(stem) && /^(\.[^.]*)?$/.test(file.slice(stem.length)))
          .sort((one, other) => Number(other.endsWith('.py')) - Number(one.endsWith('.py')))
          .map((file) => join(folder, file)),
      );
    return [...named(name), ...named(`_${name}`)].find(isFile);
  }

  private withSubfolders(folder: string, depth: number): string[] {
    const inner = depth > 0 ? this.codeIn(folder).map((name) => join(folder, name)) : [];
    return [folder, ...inner.filter(isFolder).flatMap((path) => this.withSubfolders(path, depth - 1))];
  }
}

/** `namespace.collection.name` as its collection and the rest. */
export function splitName(qualified: string): [collection: string, name: string] | undefined {
  const [, collection, name] = /^(\w+\.\w+)\.([\w.-]+)$/.exec(qualified) ?? [];
  return collection === undefined || name === undefined ? undefined : [collection, name];
}
