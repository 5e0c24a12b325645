import { UserError } from '../../errors/user-error.js';
import type { HostReader } from '../access.js';
import { parseAccountIds, type AccountIds } from './account-ids.js';
import type { InspectOptions } from './inspect-options.js';
import { queryPath, type PathInfo } from './path-query.js';
import { pathInside } from './paths.js';
import { parseStatus, type FileStatus } from './status.js';

export interface InspectedFile {
  /** The path that was asked for. */
  readonly givenPath: string;
  /** The same, or where it leads if it is a link that was followed. */
  readonly path: string;
  /** `undefined` if nothing is there, or under an `accessError`. */
  readonly status: FileStatus | undefined;
  /** Why nobody can tell whether it exists, such as `Permission denied`. */
  readonly accessError: string | undefined;
  /** Nothing can be there, because something on the way is not a directory. */
  readonly isBelowFile: boolean;
  /** The path that was asked for is a symbolic link. */
  readonly isLink: boolean;
  /** That link leads nowhere. */
  readonly dangles: boolean;
  /** The text of a link that was not followed. */
  readonly linkTarget: string | undefined;
  /** It is a directory, or a link to one. */
  readonly leadsToDirectory: boolean;
  readonly parentExists: boolean;
  readonly access: { readonly read: boolean; readonly write: boolean; readonly execute: boolean };
  /** `undefined` unless it was asked for and the file is regular and readable. So is `checksum`. */
  readonly content: Buffer | undefined;
  readonly checksum: string | undefined;
  /** The wanted owner and group, looked up only where the file's own have other names. */
  readonly wantedIds: AccountIds;
  /** Under `forecast`: whom a new file would belong to, and the wanted owner and group. */
  readonly forecast: { readonly own: AccountIds; readonly wanted: AccountIds } | undefined;
  /** The letters that `lsattr` shows, if attributes are wanted. */
  readonly flags: string | undefined;
  /** `undefined` where SELinux is off. */
  readonly selinux: SelinuxLabel | undefined;
  readonly umask: number;
}

export interface SelinuxLabel {
  readonly context: string | undefined;
  readonly policyDefault: string | undefined;
  /** The file system keeps no contexts, so none can be set. */
  readonly isFixed: boolean;
}

/** Looks at one path in one round trip. A plain file costs one `stat`, and at most one more process to read or sum it. */
export async function inspectFile(
  reader: HostReader,
  path: string,
  options: InspectOptions = {},
): Promise<InspectedFile> {
  const info = await queryPath(reader, path, options);
  return describe(info.fields.has('inside') ? pathInside(path, options.orInside ?? '') : path, info);
}

/** A masked unit is a symlink to it. It reads as an empty file, and must never be replaced. */
export const NULL_DEVICE = '/dev/null';

/** The content of a file that was inspected with `content: true`, or `undefined` if there is no file. */
export function contentOf({ path, status, accessError, content }: InspectedFile): Buffer | undefined {
  if (path === NULL_DEVICE) return Buffer.alloc(0);
  if (content !== undefined || (status === undefined && accessError === undefined)) return content;
  const reason = accessError ?? (status?.type === 'file' ? 'Permission denied' : `it is a ${status?.type}, not a file`);
  throw new UserError(`cannot read ${path}: ${reason}`);
}

/** By the letters that the inspection script prints. */
const ACCESS_ERRORS = {
  X: 'Permission denied',
  O: 'Too many levels of symbolic links',
  M: 'The file system does not answer',
};

/** NFS, FAT, FUSE, ramfs, 9p and VirtualBox's shares, by their magic numbers. Their mount gives each file its context. */
const FILESYSTEMS_WITHOUT_LABELS = ['6969', '4d44', '65735546', '858458f6', '1021997', '786f4256'];

function describe(path: string, records: PathInfo): InspectedFile {
  const { fields, content, umask } = records;
  const is = (letter: string): boolean => fields.get('is')?.includes(letter) ?? false;
  const firstWord = (key: string): string | undefined => /^\S+/.exec(fields.get(key) ?? '')?.[0];
  const status = fields.get('status');
  const own = fields.get('own')?.split('\n').map(Number);
  const isFixed = FILESYSTEMS_WITHOUT_LABELS.includes(firstWord('filesystem') ?? '');
  return {
    givenPath: path,
    path: fields.get('real') || path,
    status: status === undefined ? undefined : parseStatus(status),
    accessError: Object.entries(ACCESS_ERRORS).find(([letter]) => is(letter))?.[1],
    isBelowFile: is('F'),
    isLink: is('l'),
    dangles: is('n'),
    linkTarget: fields.get('target'),
    leadsToDirectory: is('d'),
    parentExists: is('p'),
    access: { read: is('r'), write: is('w'), execute: is('x') },
    content,
    checksum: firstWord('checksum'),
    wantedIds: own ? {} : parseAccountIds(records),
    forecast: own && { own: { uid: own[0], gid: own[1] }, wanted: parseAccountIds(records) },
    flags: firstWord('flags')?.replaceAll('-', ''),
    selinux: is('s') ? { context: firstWord('context'), policyDefault: firstWord('default'), isFixed } : undefined,
    umask,
  };
}
