import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import type { Settings } from './settings.js';

type CoreSettings = Pick<Settings, 'ansibleCore'>;

const foundBySettings = new WeakMap<CoreSettings, string | undefined>();

/** The folder of the Python package `ansible` that the user has installed, if any. */
export function ansibleCoreFolder(settings: CoreSettings): string | undefined {
  if (!foundBySettings.has(settings)) foundBySettings.set(settings, findCore(settings));
  return foundBySettings.get(settings);
}

function findCore({ ansibleCore }: CoreSettings): string | undefined {
  if (ansibleCore !== undefined) return [ansibleCore, ...packagesUnder(ansibleCore)].find(isCore);
  const programs = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['ansible-playbook', 'ansible-doc'].map((name) => join(folder, name)))
    .filter((program) => existsSync(program));
  if (programs.length === 0) return undefined;
  const prefixes = programs.map((program) => dirname(dirname(realpathSync(program))));
  return [...prefixes, ...prefixes.flatMap(packagesUnder)].find(isCore) ?? [askPython()].find(isCore);
}

/** Where pip, pipx, conda and the distributions put a package whose programs are in `prefix/bin`. */
function packagesUnder(prefix: string): string[] {
  return [join(prefix, 'lib'), join(prefix, 'lib64')]
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => pythonFolders(folder).map((name) => join(folder, name)))
    .flatMap((folder) => [join(folder, 'site-packages', 'ansible'), join(folder, 'dist-packages', 'ansible')]);
}

/** Newest first. */
function pythonFolders(folder: string): string[] {
  const minor = (name: string): number => Number(name.split('.')[1] ?? 0);
  return readdirSync(folder)
    .filter((name) => /^python3(\.\d+)?$/.test(name))
    .sort((one, other) => minor(other) - minor(one));
}

/** The shims of pyenv and asdf do not show where their packages are. */
function askPython(): string {
  const code =
    "import sys, importlib.util; del sys.path[0]; print(importlib.util.find_spec('ansible').submodule_search_locations[0])";
  return spawnSync('python3', ['-c', code], { encoding: 'utf8' }).stdout?.trim() ?? '';
}

function isCore(folder: string): boolean {
  return (
    folder !== '' && existsSync(join(folder, 'module_utils', 'basic.py')) && existsSync(join(folder, 'release.py'))
  );
}
