import { join } from 'node:path';
import { statusOf } from '../../disk/status.js';
import { UserError } from '../../errors/user-error.js';
import { toText } from '../../values/print.js';
import { isDict, type Value } from '../../values/value.js';
import { parseYamlData } from '../../yaml/parse.js';
import type { Templater } from '../contract.js';
import { playbookFolder } from '../search-path.js';
import type { LookupTable } from './table.js';

export const collectionVersionLookups: LookupTable = {
  'community.general.collection_version': (terms, args, { templater }) => {
    const [notFound, noVersion] = [args.value('result_not_found', null), args.value('result_no_version', '*')];
    return terms.map((term) => {
      const folder = collectionFolder(templater, toText(term));
      return folder === undefined ? notFound : (versionIn(templater, folder) ?? noVersion);
    });
  },
};

function collectionFolder(templater: Templater, name: string): string | undefined {
  if (!/^\w+\.\w+$/.test(name)) throw new UserError(`'${name}' is not the name of a collection`);
  const configured = [templater.services.setting('COLLECTIONS_PATHS') ?? []].flat().map(toText);
  return [join(playbookFolder(templater), 'collections'), ...configured]
    .map((root) => join(root.replace(/\/ansible_collections\/?$/, ''), 'ansible_collections', ...name.split('.')))
    .find((folder) => statusOf(folder)?.isDirectory());
}

/** An installed collection has a manifest, and a checkout has galaxy.yml. */
function versionIn({ services }: Templater, folder: string): Value | undefined {
  const path = ['MANIFEST.json', 'galaxy.yml'].map((name) => join(folder, name)).find((file) => statusOf(file));
  const data = path === undefined ? null : parseYamlData(services.readFile(path).toString());
  const details = isDict(data) ? (data.get('collection_info') ?? data) : null;
  return isDict(details) ? (details.get('version') ?? undefined) : undefined;
}
