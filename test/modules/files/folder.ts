import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { ModuleHost, type CallOptions } from '../../support/module.js';
import { Project } from '../../support/project.js';

/** A temporary folder that is both the playbook's and the one that modules change. */
class Folder extends Project {
  constructor(
    private readonly host: ModuleHost,
    files: Record<string, string | Buffer>,
  ) {
    super(files);
  }

  /** In the arguments, a path that starts with `./` is inside this folder. */
  call(name: string, args: Record<string, unknown>, options: CallOptions = {}) {
    const placed = Object.entries(args).map(([key, value]) => [
      key,
      typeof value === 'string' && value.startsWith('./') ? this.folder + value.slice(1) : value,
    ]);
    return this.host.call(name, Object.fromEntries(placed), { folder: this.folder, ...options });
  }

  shell(script: string) {
    return execFileSync('sh', ['-ec', script], { cwd: this.folder, encoding: 'utf8' });
  }

  directory(name: string) {
    mkdirSync(this.path(name), { recursive: true });
    return this.path(name);
  }

  list(name: string) {
    return readdirSync(this.path(name), { recursive: true }).map(String).sort();
  }

  mode(name: string) {
    return (statSync(this.path(name)).mode & 0o7777).toString(8);
  }
}

/** Call this in a `describe`. Its folders share one shell. */
export function useFolders() {
  let host: ModuleHost;
  before(() => void (host = new ModuleHost()));
  after(() => host.close());
  return (files: Record<string, string | Buffer> = {}) => new Folder(host, files);
}
