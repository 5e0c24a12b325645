import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isFile, isFolder } from '../../disk/status.js';
import { onFile } from '../../disk/file-error.js';
import type { Files } from '../../host/payload/payload.js';
import { embeddedFiles, importedNames } from './imports.js';
import { lackOfCore, type ModuleFile } from './module-file.js';
import { BUILTIN, splitName, type Places } from './places.js';
import { RUNNER_FILE, RUNNER_SOURCE } from './python-runner.js';
import { routeOf } from './routing.js';

export interface Bundle {
  /** Equal for bundles with the same files. */
  readonly key: string;
  /** The name by which Python imports the module. */
  readonly importName: string;
  readonly files: Files;
}

interface Source {
  readonly content: Buffer;
  readonly isPackage: boolean;
}

const SHARED = /^(?:ansible|ansible_collections\.(\w+\.\w+)\.plugins)\.module_utils\.([\w.]+)$/;
const IN_PACKAGE = /^(?:ansible|ansible_collections\.(\w+\.\w+))\.([\w.]+)$/;
const RUNNER = Buffer.from(RUNNER_SOURCE);
const EMPTY_PACKAGE: Source = { content: Buffer.alloc(0), isPackage: true };

/** A Python module with all the `module_utils` that it imports, read from the user's own installation. */
export function bundleOf(name: string, module: ModuleFile, places: Places): Bundle {
  const core = places.core;
  if (core === undefined) throw lackOfCore(name);
  const gatherer = new Gatherer(places);
  const importName = importNameOf(name);
  gatherer.add('ansible', { content: Buffer.from(`__version__ = '${coreVersion(core)}'\n`), isPackage: true });
  gatherer.add(importName, { content: module.content, isPackage: false });
  for (const shared of ['basic', ...serializationProfiles(core)]) gatherer.follow(`ansible.module_utils.${shared}`);
  return { key: `${module.path}\0${places.sharedCodeKey}`, importName, files: gatherer.files };
}

export function coreVersion(core: string): string {
  return /__version__ = '([\w.+-]+)'/.exec(read(join(core, 'release.py')).toString())?.[1] ?? '0';
}

function importNameOf(qualified: string): string {
  const [collection, name] = splitName(qualified) ?? [];
  if (collection === 'ansible.legacy') return qualified;
  return collection === BUILTIN
    ? `ansible.modules.${name}`
    : `ansible_collections.${collection}.plugins.modules.${name}`;
}

/** Since 2.19, ansible-core imports these by computed names. */
function serializationProfiles(core: string): string[] {
  const folder = join(core, 'module_utils', '_internal', '_json', '_profiles');
  const files = isFolder(folder) ? readdirSync(folder).filter((name) => name.endsWith('.py')) : [];
  return files.filter((name) => name !== '__init__.py').map((name) => `_internal._json._profiles.${name.slice(0, -3)}`);
}

class Gatherer {
  readonly files = new Map<string, Buffer>([[RUNNER_FILE, RUNNER]]);
  private readonly seen = new Map<string, Source | undefined>();

  constructor(private readonly places: Places) {}

  /** What is not found is left for Python to report, since an import may be optional. */
  follow(name: string): void {
    if (this.seen.has(name) || !SHARED.test(name)) return;
    const parent = parentOf(name);
    this.follow(parent);
    if (this.seen.has(name) || this.seen.get(parent)?.isPackage === false) return;
    const source = this.find(name);
    this.seen.set(name, source);
    if (source !== undefined) this.add(name, source);
  }

  add(name: string, source: Source): void {
    this.seen.set(name, source);
    this.files.set(name.replaceAll('.', '/') + (source.isPackage ? '/__init__.py' : '.py'), source.content);
    const parent = parentOf(name);
    if (parent !== '' && this.seen.get(parent) === undefined) this.add(parent, EMPTY_PACKAGE);
    const [text, ownPackage] = [source.content.toString('latin1'), source.isPackage ? name : parent];
    for (const imported of importedNames(text, ownPackage)) this.follow(imported);
    for (const { holder, file } of embeddedFiles(text, ownPackage)) this.embed(holder, file);
  }

  private embed(holder: string, file: string): void {
    const [, collection = BUILTIN, inner = ''] = IN_PACKAGE.exec(holder) ?? [];
    const root = this.places.collection(collection);
    const [, shared] = /^(?:plugins\.)?module_utils\b(.*)/.exec(inner) ?? [];
    const folders = shared === undefined ? (root === undefined ? [] : [root]) : this.foldersOf(collection);
    const path = folders.map((folder) => join(folder, ...(shared ?? inner).split('.'), file)).find(isFile);
    if (path === undefined || inner === '') return;
    this.follow(holder);
    if (this.seen.get(holder) === undefined) this.add(holder, EMPTY_PACKAGE);
    this.files.set(`${holder.replaceAll('.', '/')}/${file}`, read(path));
  }

  private find(name: string): Source | undefined {
    const [, collection = BUILTIN, inner = ''] = SHARED.exec(name) ?? [];
    const paths = this.foldersOf(collection).map((folder) => join(folder, ...inner.split('.')));
    for (const path of paths) {
      if (isFile(join(path, '__init__.py'))) return { content: read(join(path, '__init__.py')), isPackage: true };
      if (isFile(`${path}.py`)) return { content: read(`${path}.py`), isPackage: false };
    }
    return paths.some(isFolder) ? EMPTY_PACKAGE : this.redirected(collection, inner);
  }

  private foldersOf(collection: string): readonly string[] {
    if (collection === BUILTIN) return this.places.sharedCode();
    const root = this.places.collection(collection);
    return root === undefined ? [] : [join(root, 'plugins', 'module_utils')];
  }

  private redirected(collection: string, inner: string): Source | undefined {
    const redirect = routeOf(this.places, collection, 'module_utils', inner)?.redirect;
    const [targetCollection, name] = splitName(redirect ?? '') ?? [];
    if (redirect === undefined || name === undefined) return undefined;
    const target = SHARED.test(redirect)
      ? redirect
      : `ansible_collections.${targetCollection}.plugins.module_utils.${name}`;
    return {
      content: Buffer.from(`import sys\nimport ${target} as target\nsys.modules[__name__] = target\n`),
      isPackage: true,
    };
  }
}

function parentOf(name: string): string {
  return name.slice(0, Math.max(0, name.lastIndexOf('.')));
}

function read(path: string): Buffer {
  return onFile('read', path, () => readFileSync(path));
}
