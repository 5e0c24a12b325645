import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ansibleCoreFolder } from './ansible-core.js';
import type { Settings } from './settings.js';

/**
 * The folder of the installed collection `namespace.name`. One beside the playbook wins, and those that came with the
 * `ansible` package come last.
 */
export function collectionFolder(
  settings: Pick<Settings, 'collectionsPath' | 'ansibleCore' | 'cwd' | 'env'>,
  playbookFolder: string,
  collection: string,
): string | undefined {
  if (!/^\w+\.\w+$/.test(collection)) return undefined;
  const installed = findUnder([join(playbookFolder, 'collections'), ...settings.collectionsPath], collection);
  if (installed !== undefined) return installed;
  const core = ansibleCoreFolder(settings);
  return core === undefined ? undefined : findUnder([dirname(core)], collection);
}

/** The collections beside a playbook that the operator names serve all that it imports, from whichever folder. */
export function withCollectionsBeside(playbooks: readonly string[], settings: Settings): Settings {
  const beside = playbooks.map((path) => resolve(dirname(path), 'collections')).filter((folder) => existsSync(folder));
  return { ...settings, collectionsPath: [...new Set([...beside, ...settings.collectionsPath])] };
}

/** The collection that a playbook is part of, in which it finds roles and modules by their short names. */
export function collectionOfPlaybook(path: string): string | undefined {
  return /\/ansible_collections\/(\w+)\/(\w+)\/playbooks\//.exec(path)?.slice(1).join('.');
}

function findUnder(roots: readonly string[], collection: string): string | undefined {
  return roots
    .map((root) => (basename(root) === 'ansible_collections' ? root : join(root, 'ansible_collections')))
    .map((root) => join(root, ...collection.split('.')))
    .find((folder) => existsSync(folder));
}
