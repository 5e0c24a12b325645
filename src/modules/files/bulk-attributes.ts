import type { HostReader } from '../../host/access.js';
import { inspectFile, type InspectedFile } from '../../host/files/inspect.js';
import type { Entry } from '../../host/files/listing.js';
import { inBatches } from '../../host/files/paths.js';
import { setAttributes, type AttributeSettings } from '../../host/files/set-attributes.js';
import { sh, type Script } from '../../host/script.js';
import { attributeDifference, type FileAttributes } from './attributes.js';

/** One of many files. Its flags and its SELinux context are known only after `withLabels`. */
export type BulkEntry = Pick<Entry, 'word' | 'status'> & Partial<Pick<InspectedFile, 'flags' | 'selinux'>>;

/** Adds flags and SELinux contexts, if the task sets them. They cost processes for each file, so listings lack them. */
export async function withLabels<Found extends Entry>(
  entries: readonly Found[],
  root: InspectedFile,
  wanted: FileAttributes,
  reader: HostReader,
): Promise<readonly (Found & BulkEntry)[]> {
  if (!wantsLabels(root, wanted)) return entries;
  const labelsOnly = { ...wanted, owner: undefined, group: undefined };
  return Promise.all(
    entries.map(async (entry) => {
      const follow = entry.status.type !== 'link';
      const { flags, selinux } = await inspectFile(reader, entry.path, { follow, wanted: labelsOnly });
      return { ...entry, flags, selinux };
    }),
  );
}

export function wantsLabels({ selinux }: InspectedFile, wanted: FileAttributes): boolean {
  const { attributes, seuser, serole, setype, selevel } = wanted;
  return attributes !== undefined || (selinux !== undefined && (seuser ?? serole ?? setype ?? selevel) !== undefined);
}

/** Steps that give many files the attributes that `root` was inspected for, with one command for all that need the same. */
export function bulkAttributeSteps(
  entries: readonly BulkEntry[],
  root: InspectedFile,
  wanted: FileAttributes,
): Script[] {
  const groups = new Map<string, { settings: AttributeSettings; words: Script[] }>();
  const wantedIds = idsOf(root, wanted);
  for (const { word, status, flags, selinux } of entries) {
    const takesFlags = status.type === 'file' || status.type === 'directory';
    const own = takesFlags ? wanted : { ...wanted, attributes: undefined };
    const settings = attributeDifference({ umask: root.umask, wantedIds, status, flags, selinux }, own)?.settings;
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

/** A name that `root` has itself was not looked up. */
function idsOf({ status, wantedIds }: InspectedFile, { owner, group }: FileAttributes): InspectedFile['wantedIds'] {
  return {
    uid: owner === status?.owner ? status?.uid : wantedIds.uid,
    gid: group === status?.group ? status?.gid : wantedIds.gid,
  };
}
