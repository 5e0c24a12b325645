import { existsSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onFile } from '../disk/file-error.js';
import { expandHome } from '../disk/home.js';
import { makeFolder } from '../disk/make-folder.js';
import type { Value } from '../values/value.js';
import { dumpYaml } from '../yaml/dump.js';
import type { Place } from './request.js';
import type { Role } from './role.js';
import type { Scenario } from './scenario/scenario.js';

/** The files of one run, which last as long as its instances. Nothing is written into the role's folder. */
export class Workspace {
  readonly folder: string;
  /** Where the dependency step installs. */
  readonly roles: string;
  readonly collections: string;

  constructor(run: string, env: Place['env']) {
    const cache = env['XDG_CACHE_HOME'] || expandHome('~/.cache', env);
    // The name of a run can come from a label, and must not lead out of this folder.
    this.folder = join(cache, 'conn3x', 'test', `run-${run.replace(/\W/g, '')}`);
    this.roles = this.path('roles');
    this.collections = this.path('collections');
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  fill({ collection }: Role, { files }: Scenario): void {
    for (const [name, text] of Object.entries(files)) this.write(name, text);
    if (collection)
      this.link(join('collections', 'ansible_collections', collection.namespace, collection.name), collection.folder);
  }

  read(name: string): string | undefined {
    const path = this.path(name);
    return existsSync(path) ? onFile('read', path, () => readFileSync(path, 'utf8')) : undefined;
  }

  /** Gives the file's path. A kill leaves the old text or the new one. */
  write(name: string, text: string): string {
    return this.create(name, (path) => {
      const draft = this.path(`.draft-${process.pid}`);
      writeFileSync(draft, text);
      renameSync(draft, path);
    });
  }

  writeYaml(name: string, value: Value): string {
    return this.write(name, dumpYaml(value, { sortKeys: false }));
  }

  link(name: string, target: string): string {
    return this.create(name, (path) => {
      rmSync(path, { recursive: true, force: true });
      symlinkSync(target, path);
    });
  }

  /** Without a name, the whole folder. */
  remove(name = ''): void {
    onFile('write', this.folder, () => rmSync(this.path(name), { recursive: true, force: true }));
  }

  private create(name: string, make: (path: string) => void): string {
    const path = this.path(name);
    onFile('write', path, () => {
      makeFolder(this.folder, 0o700);
      makeFolder(dirname(path));
      make(path);
    });
    return path;
  }
}
