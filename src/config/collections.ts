import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Settings } from './settings.js';

/** The folder of the installed collection `namespace.name`. One beside the playbook wins. */
export function collectionFolder(
  settings: Pick<Settings, 'collectionsPath'>,
  playbookFolder: string,
  collection: string,
): string | undefined {
  if (!/^\w+\.\w+$/.test(collection)) return undefined;
  return [join(playbookFolder, 'collections'), ...settings.collectionsPath]
    .map((root) => (basename(root) === 'ansible_collections' ? root : join(root, 'ansible_collections')))
    .map((root) => join(root, ...collection.split('.')))
    .find((folder) => existsSync(folder));
}
