import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import type { Environment } from './setting-types.js';

export interface CoreSettings {
  readonly ansibleCore: string | undefined;
  readonly cwd: string;
  readonly env: Environment;
}

/** The folder of the Python package `ansible`, as far as the disk alone shows it. This starts no program. */
export function installedCore(settings: CoreSettings): string | undefined {
  const { ansibleCore } = settings;
  if (ansibleCore !== undefined) return coreUnder(ansibleCore);
  for (const program of ansiblePrograms(settings)) {
    const folder = dirname(realpathSync(program));
    const core = basename(folder) === 'shims' ? onlyCoreBehindShims(dirname(folder)) : coreUnder(dirname(folder));
    if (core !== undefined) return core;
  }
  return undefined;
}

/** Ansible's commands on the run's `PATH`. */
export function ansiblePrograms({ cwd, env }: CoreSettings): string[] {
  return (env['PATH'] ?? '')
    .split(delimiter)
    .flatMap((folder) => ['ansible-playbook', 'ansible-doc'].map((name) => resolve(cwd, folder, name)))
    .filter((program) => existsSync(program));
}

export function isCore(folder: string): boolean {
  return (
    folder !== '' && existsSync(join(folder, 'module_utils', 'basic.py')) && existsSync(join(folder, 'release.py'))
  );
}

/** Where pip, pipx, conda and the distributions put a package whose programs are in `prefix/bin`. */
function coreUnder(prefix: string): string | undefined {
  const packages = [join(prefix, 'lib'), join(prefix, 'lib64')]
    .flatMap(pythonFolders)
    .flatMap((folder) => [join(folder, 'site-packages', 'ansible'), join(folder, 'dist-packages', 'ansible')]);
  return [prefix, ...packages].find(isCore);
}

/** pyenv, asdf and mise pick one of their Pythons when a shim runs. If just one has Ansible, that must be it. */
function onlyCoreBehindShims(home: string): string | undefined {
  const prefixes = [...foldersIn(join(home, 'versions')), ...foldersIn(join(home, 'installs')).flatMap(foldersIn)];
  const [core, ...others] = new Set(
    prefixes.flatMap((prefix) => coreUnder(prefix) ?? []).map((at) => realpathSync(at)),
  );
  return others.length === 0 ? core : undefined;
}

/** Newest first. */
function pythonFolders(lib: string): string[] {
  const minor = (name: string): number => Number(name.split('.')[1] ?? 0);
  return namesIn(lib)
    .filter((name) => /^python3(\.\d+)?$/.test(name))
    .sort((one, other) => minor(other) - minor(one))
    .map((name) => join(lib, name));
}

function foldersIn(folder: string): string[] {
  return namesIn(folder).map((name) => join(folder, name));
}

function namesIn(folder: string): string[] {
  return existsSync(`${folder}/`) ? readdirSync(folder) : [];
}
