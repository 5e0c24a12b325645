import type { InspectedFile } from '../../host/files/inspect.js';
import type { Entry } from '../../host/files/listing.js';
import { inBatches } from '../../host/files/paths.js';
import { setAttributes, type AttributeSettings } from '../../host/files/set-attributes.js';
import { sh, type Script } from '../../host/script.js';
import { attributeDifference, type FileAttributes } from './attributes.js';

/**
 * Steps that give many files the wanted attributes, with one command for all that need the same. `root` was
 * inspected with the same `wanted`. Flags and contexts are not listed in bulk, so those of `root` stand for all.
 */
export function bulkAttributeSteps(
  entries: readonly Pick<Entry, 'word' | 'status'>[],
  root: InspectedFile,
  wanted: FileAttributes,
): Script[] {
  const groups = new Map<string, { settings: AttributeSettings; words: Script[] }>();
  const wantedIds = {
    uid: wanted.owner === root.status?.owner ? root.status?.uid : root.wantedIds.uid,
    gid: wanted.group === root.status?.group ? root.status?.gid : root.wantedIds.gid,
  };
  for (const { word, status } of entries) {
    const takesFlags = status.type === 'file' || status.type === 'directory';
    const own = takesFlags ? wanted : { ...wanted, attributes: undefined };
    const settings = attributeDifference({ ...root, wantedIds, status }, own)?.settings;
    if (!settings) continue;
    const key = JSON.stringify(settings);
    const group = groups.get(key) ?? { settings, words: [] };
    groups.set(key, group);
    group.words.push(word);
  }
  return [...groups.values()].flatMap(({ settings, words }) =>
    inBatches(words).flatMap((batch) => [sh`set -- ${batch}`, ...setAttributes(sh`"$@"`, settings)]),
  );
}
