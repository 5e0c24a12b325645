import type { HostReader } from '../../../host/access.js';
import {
  allEntries,
  checksums,
  linkTargets,
  listTree,
  statuses,
  treeChecksums,
  treeLinks,
} from '../../../host/files/listing.js';
import { pathInside } from '../../../host/files/paths.js';
import type { FileStatus } from '../../../host/files/status.js';

/** A file, with the checksum or the link's text that stands for its content. */
export interface FileSummary {
  readonly status: FileStatus;
  readonly identity: string | undefined;
}

/** A member as it came out of the archive, and what the destination has in its place. */
export interface Pair {
  readonly name: string;
  readonly fresh: FileSummary;
  readonly old: FileSummary | undefined;
}

/** What must be the same besides type and content. */
export interface Criteria {
  readonly times: boolean;
  readonly modes: boolean;
  readonly owners: boolean;
}

/** What a trial extraction left in a folder, by name. Only GNU tar can compare without one. */
export async function readTrial(reader: HostReader, folder: string): Promise<Map<string, FileSummary>> {
  const [tree, sums, links] = await Promise.all([
    listTree(reader, folder),
    treeChecksums(reader, folder),
    treeLinks(reader, folder),
  ]);
  return new Map(
    allEntries(tree, folder).map(({ name, status }) => [name, { status, identity: sums.get(name) ?? links.get(name) }]),
  );
}

export async function pairWithDestination(
  reader: HostReader,
  dest: string,
  members: ReadonlyMap<string, FileSummary>,
): Promise<Pair[]> {
  const paths = (type?: FileStatus['type']): string[] =>
    [...members].filter(([, { status }]) => !type || status.type === type).map(([name]) => pathInside(dest, name));
  const [found, sums, links] = await Promise.all([
    statuses(reader, paths()),
    checksums(reader, paths('file')),
    linkTargets(reader, paths('link')),
  ]);
  return Array.from(members, ([name, fresh]) => {
    const path = pathInside(dest, name);
    const status = found.get(path);
    return { name, fresh, old: status && { status, identity: sums.get(path) ?? links.get(path) } };
  });
}

const TYPE_LETTERS: Partial<Record<FileStatus['type'], string>> = { directory: 'd', link: 'L' };

/** The line that Ansible prints for a member that differs, in the manner of `rsync --itemize-changes`. */
export function itemize({ name, fresh, old }: Pair, { times, modes, owners }: Criteria): string | undefined {
  const { type } = fresh.status;
  const line = (action: string, marks: string): string =>
    `${action}${TYPE_LETTERS[type] ?? 'f'}${marks}.?? ${name}${type === 'directory' ? '/' : ''}\n`;
  if (!old) return line('>', '++++++');
  // A folder that exists is used as it is, also through a link.
  if (type === 'directory' && ['directory', 'link'].includes(old.status.type)) return undefined;
  if (old.status.type !== type) return line('c', '++++++');
  const mark = (letter: string, key: keyof FileStatus, counts: boolean): string =>
    counts && type === 'file' && fresh.status[key] !== old.status[key] ? letter : '.';
  const content = fresh.identity === old.identity ? '.' : 'c';
  const marks =
    content +
    mark('s', 'size', true) +
    mark('t', 'modified', times) +
    mark('p', 'mode', modes) +
    mark('o', 'uid', owners);
  return marks === '.....' ? undefined : line('.', `${marks}.`);
}

export function isNewerAtDestination({ fresh, old }: Pair): boolean {
  return old?.status.type === 'file' && old.status.modified > fresh.status.modified;
}
