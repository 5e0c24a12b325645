import { UserError } from '../../errors/user-error.js';
import type { HostReader } from '../access.js';
import { parseAccountIds, type AccountIds } from './account-ids.js';
import type { InspectOptions } from './inspect-options.js';
import { lookAt, type Sighting } from './inspection-round.js';
import { pathInside } from './paths.js';
import { parseStatus, type FileStatus } from './status.js';

export interface InspectedFile {
  /** The path that was asked for. */
  readonly givenPath: string;
  /** The same, or where it leads if it is a link that was followed. */
  readonly path: string;
  /** `undefined` if nothing is there, or if it is `hidden`. */
  readonly status: FileStatus | undefined;
  /** Why nobody can tell whether it exists, such as `Permission denied`. */
  readonly hidden: string | undefined;
  /** Nothing can be there, because something on the way is not a directory. */
  readonly blocked: boolean;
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
  readonly selinux: { readonly context: string | undefined; readonly policyDefault: string | undefined } | undefined;
  readonly umask: number;
}

/** Looks at one path in one round trip. A plain file costs one `stat`, and at most one more process to read or sum it. */
export async function inspectFile(
  reader: HostReader,
  path: string,
  options: InspectOptions = {},
): Promise<InspectedFile> {
  const sighting = await lookAt(reader, path, options);
  return describe(sighting.fields.has('inside') ? pathInside(path, options.orInside ?? '') : path, sighting);
}

/** The content of a file that was inspected with `content: true`, or `undefined` if there is no file. */
export function contentOf({ path, status, hidden, content }: InspectedFile): Buffer | undefined {
  if (content !== undefined || (status === undefined && hidden === undefined)) return content;
  const reason = hidden ?? (status?.type === 'file' ? 'Permission denied' : `it is a ${status?.type}, not a file`);
  throw new UserError(`cannot read ${path}: ${reason}`);
}

const ABSENCE = /^(No such file or directory|Not a directory)$/;

function describe(path: string, records: Sighting): InspectedFile {
  const { fields, content, umask } = records;
  const is = (letter: string): boolean => fields.get('is')?.includes(letter) ?? false;
  const firstWord = (key: string): string | undefined => /^\S+/.exec(fields.get(key) ?? '')?.[0];
  const status = fields.get('status');
  const own = fields.get('own')?.split('\n').map(Number);
  const error = fields.get('error')?.split(': ').at(-1);
  return {
    givenPath: path,
    path: fields.get('real') || path,
    status: status === undefined ? undefined : parseStatus(status),
    hidden: error === undefined || ABSENCE.test(error) ? undefined : error,
    blocked: error === 'Not a directory',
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
    selinux: is('s') ? { context: firstWord('context'), policyDefault: firstWord('default') } : undefined,
    umask,
  };
}
