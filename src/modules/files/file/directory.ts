import type { HostReader } from '../../../host/access.js';
import type { InspectedFile } from '../../../host/files/inspect.js';
import { allEntries, listTree, type Entry } from '../../../host/files/listing.js';
import { inBatches } from '../../../host/files/paths.js';
import { PRINT_REAL_PATH } from '../../../host/files/real-path.js';
import { sh } from '../../../host/script.js';
import { ModuleFailure, type Plan, type TaskContext } from '../../module.js';
import { differenceForNew } from '../attributes.js';
import { bulkAttributeSteps } from '../bulk-attributes.js';
import { directoryCreation } from '../directories.js';
import { stateOf } from '../path-fields.js';
import type { FileArguments } from './arguments.js';
import { timesDiffer, timeWork, type WantedTimes } from './times.js';
import { attributeWork, planWork, wordOf, type Work } from './work.js';

/** What `recurse` reaches: all below the directory, and with `follow` also what the links there lead to. */
export async function listDescendants({ path, follow }: FileArguments, reader: HostReader): Promise<readonly Entry[]> {
  const entries = allEntries(await listTree(reader, path), path);
  const links = new Set(entries.filter(({ status }) => status.type === 'link').map(({ name }) => name));
  if (!follow || links.size === 0) return entries;

  const direct = new Set(entries.map(({ name }) => name));
  const beyond = (await listTree(reader, path, { links: 'describe' })).entries
    .filter(({ name, status }) => status.type !== 'link' && (links.has(name) || !direct.has(name)))
    .map((entry) => ({ ...entry, word: sh`"$(p=${entry.word}; ${PRINT_REAL_PATH})"` }));
  const seen = new Set<string>();
  return [...entries, ...beyond].filter(
    ({ status: { device, inode } }) => seen.size < seen.add(`${device}:${inode}`).size,
  );
}

export function planDirectory(
  args: FileArguments,
  file: InspectedFile,
  times: WantedTimes,
  descendants: readonly Entry[],
  { checkMode }: TaskContext,
): Plan {
  const { path, status } = file;
  const subject = { path, names: { path }, described: file };
  const ownTimes = timeWork(wordOf(file), status, times);
  if (!status) {
    if (path === '') throw new ModuleFailure('path is empty');
    const attributes = checkMode ? undefined : differenceForNew('directory', file, args);
    const creation = {
      steps: [directoryCreation(path, file, args)],
      before: { ...attributes?.before, state: 'absent' },
      after: { ...attributes?.after, state: 'directory' },
    };
    return planWork(subject, [creation, ownTimes]);
  }
  if (status.type !== 'directory') {
    throw new ModuleFailure(`${path} already exists as a ${stateOf(status)}`);
  }
  return planWork(subject, [attributeWork(file, args), ownTimes, descendantWork(args, file, times, descendants)]);
}

function descendantWork(args: FileArguments, root: InspectedFile, times: WantedTimes, entries: readonly Entry[]): Work {
  const untimely = entries.filter(({ status }) => status.type !== 'link' && timesDiffer(status, times));
  const touches = inBatches(untimely).flatMap(
    (batch) => timeWork(sh`${batch.map(({ word }) => word)}`, undefined, times).steps,
  );
  return { steps: [...bulkAttributeSteps(entries, root, args), ...touches] };
}
