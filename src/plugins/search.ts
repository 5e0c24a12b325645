import { join } from 'node:path';
import type { Settings } from '../config/settings.js';
import { isFile, isFolder } from '../disk/status.js';
import { UserError } from '../errors/user-error.js';
import { BUILTIN, Places, splitName } from '../modules/bridge/places.js';
import { routeOf } from '../modules/bridge/routing.js';
import {
  ownPluginFiles,
  PLUGIN_KINDS,
  sourceOf,
  type PluginFile,
  type PythonPluginKind,
} from '../modules/python-plugins.js';

/** What is known of the folders so far. A role that is loaded later may bring more. */
interface Findings {
  readonly folderCount: number;
  readonly places: Places;
  readonly files: Map<PythonPluginKind, PluginFile[]>;
  readonly definers: Map<PythonPluginKind, Map<string, string[]>>;
  readonly installed: Map<string, boolean>;
  withPlugins?: string[];
}

/** Tells from files alone which plugins Python may have, so that it is started only when one is needed. */
export class PluginSearch {
  readonly playbookFolders = new Set<string>();
  readonly roleFolders = new Set<string>();
  private latest: Findings | undefined;

  constructor(private readonly settings: Settings) {}

  get places(): Places {
    return this.findings.places;
  }

  foldersWithPlugins(): readonly string[] {
    const hasPlugins = (folder: string): boolean =>
      PLUGIN_KINDS.some((kind) => isFolder(join(folder, `${kind}_plugins`)));
    return (this.findings.withPlugins ??= this.places.search.folders.filter(hasPlugins));
  }

  ownFiles(kind: PythonPluginKind): readonly PluginFile[] {
    return remembered(this.findings.files, kind, () => ownPluginFiles(kind, this.places));
  }

  /** The project's own files that seem to define a plugin. */
  definers(kind: PythonPluginKind, name: string): readonly string[] {
    const byName = remembered(this.findings.definers, kind, () => {
      const paths = new Map<string, string[]>();
      for (const file of this.ownFiles(kind)) {
        const names = isJinjaKind(kind) ? namesDefinedIn(sourceOf(file)) : [file.name];
        for (const defined of new Set(names)) remembered(paths, defined, () => []).push(file.path);
      }
      return paths;
    });
    return (byName.size > 0 && byName.get(name.replace(/^ansible\.legacy\./, ''))) || [];
  }

  mayHave(kind: PythonPluginKind, name: string): boolean {
    const [collection = 'ansible.legacy'] = splitName(name) ?? [];
    // A file may work out the names of its filters.
    const hasOwn = isJinjaKind(kind) ? this.ownFiles(kind).length > 0 : this.definers(kind, name).length > 0;
    if (collection === 'ansible.legacy' && hasOwn) return true;
    return remembered(this.findings.installed, `${kind} ${name}`, () => this.isInstalled(kind, name));
  }

  /** The error for a plugin that is not there. */
  absence(kind: PythonPluginKind, name: string): UserError {
    return new UserError('there is no plugin of that name', { hint: this.advice(kind, name) });
  }

  private advice(kind: PythonPluginKind, name: string): string | undefined {
    const [collection] = splitName(this.redirectOf(kind, name) ?? name) ?? [];
    const isCore = collection === undefined || /^ansible\.(builtin|legacy)$/.test(collection);
    if (!isCore && this.places.collection(collection) === undefined) {
      return `the collection ${collection} is not installed: try "ansible-galaxy collection install ${collection}"`;
    }
    const isNamedByFile = !isJinjaKind(kind) && kind !== 'lookup';
    return isNamedByFile && this.places.core === undefined ? 'install ansible-core on the controller' : undefined;
  }

  private isInstalled(kind: PythonPluginKind, name: string): boolean {
    const [collection = BUILTIN, short = name] = splitName(this.redirectOf(kind, name) ?? name) ?? [];
    if (!/^ansible\.(builtin|legacy)$/.test(collection)) return this.places.collection(collection) !== undefined;
    const { core } = this.places;
    // Each of ansible-core's filters and tests has a page of documentation under its name.
    const file = `${short}${isJinjaKind(kind) ? '.yml' : '.py'}`;
    return core !== undefined && /^\w+$/.test(short) && isFile(join(core, 'plugins', kind, file));
  }

  /** Where a name from before the collections leads. */
  private redirectOf(kind: PythonPluginKind, name: string): string | undefined {
    const short = name.replace(/^ansible\.(builtin|legacy)\./, '');
    return /^\w+$/.test(short) ? routeOf(this.places, BUILTIN, kind, short)?.redirect : undefined;
  }

  private get findings(): Findings {
    const folderCount = this.playbookFolders.size + this.roleFolders.size;
    if (this.latest?.folderCount !== folderCount) {
      const folders = [...this.playbookFolders, ...this.roleFolders];
      const places = new Places({ folders, collections: [] }, this.settings);
      this.latest = { folderCount, places, files: new Map(), definers: new Map(), installed: new Map() };
    }
    return this.latest;
  }
}

function isJinjaKind(kind: PythonPluginKind): boolean {
  return kind === 'filter' || kind === 'test';
}

/** The keys of the table that `filters()` or `tests()` returns. If it spells out none, all that could be meant. */
function namesDefinedIn(source: string): string[] {
  const [table = ''] = /^([ \t]*)def (?:filters|tests)\(.*\n(?:\1[ \t].*\n?|[ \t\r]*\n)*/m.exec(source) ?? [];
  const namesIn = (text: string, pattern: RegExp): string[] =>
    Array.from(text.matchAll(pattern), (match) => match.slice(1).join(''));
  const keys = namesIn(table, /["'](\w+)["']\s*(?::|\]\s*=)|[(,]\s*(\w+)\s*=/g);
  if (keys.length > 0 && !/\*\*|\.update\(/.test(table)) return keys;
  return [...keys, ...namesIn(source, /["'](\w+)["']\s*(?::|\]\s*=)\s*[a-z_]|\bdef (\w+)/g)];
}

function remembered<Key, Item>(known: Map<Key, Item>, key: Key, make: () => Item): Item {
  const item = known.get(key) ?? make();
  known.set(key, item);
  return item;
}
