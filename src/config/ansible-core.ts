import { spawnSync } from 'node:child_process';
import { ansiblePrograms, installedCore, isCore, type CoreSettings } from './installed-core.js';

const foundBySettings = new WeakMap<CoreSettings, string | undefined>();

/** The folder of the Python package `ansible` that the user has installed, if any. */
export function ansibleCoreFolder(settings: CoreSettings): string | undefined {
  if (!foundBySettings.has(settings)) foundBySettings.set(settings, installedCore(settings) ?? behindShim(settings));
  return foundBySettings.get(settings);
}

/** The shims of pyenv and asdf do not show where their packages are. */
function behindShim(settings: CoreSettings): string | undefined {
  if (settings.ansibleCore !== undefined || ansiblePrograms(settings).length === 0) return undefined;
  const code =
    "import sys, importlib.util; del sys.path[0]; print(importlib.util.find_spec('ansible').submodule_search_locations[0])";
  const { cwd, env } = settings;
  return [spawnSync('python3', ['-c', code], { cwd, env, encoding: 'utf8' }).stdout?.trim() ?? ''].find(isCore);
}
