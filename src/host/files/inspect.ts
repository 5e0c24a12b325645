import { posix } from 'node:path';
import { UserError } from '../../errors/user-error.js';
import type { HostReader } from '../access.js';
import { lines, sh, type Script } from '../script.js';
import {
  accountLookups,
  isAccountNumber,
  parseAccountIds,
  recordGid,
  recordUid,
  type AccountIds,
} from './account-ids.js';
import { operand, pathInside } from './paths.js';
import { PRINT_REAL_PATH } from './real-path.js';
import { NOTHING, parseRecords, record, recordContent, recordOutput, type Records } from './records.js';
import { parseStatus, STATUS_FORMAT, type FileStatus } from './status.js';

export const CHECKSUM_ALGORITHMS = ['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512'] as const;
export type ChecksumAlgorithm = (typeof CHECKSUM_ALGORITHMS)[number];

export interface InspectOptions {
  /** Describes what a symbolic link leads to, rather than the link. */
  readonly follow?: boolean | undefined;
  /** Reads a regular file: whole, or only if it has at most this many bytes. */
  readonly content?: boolean | number | undefined;
  /** Sums a regular file whose content is not read. `true` is SHA-1. */
  readonly checksum?: boolean | ChecksumAlgorithm | undefined;
  /** If the path is a directory, looks at the entry of this name in it instead. */
  readonly orInside?: string | undefined;
  /** The attributes that the caller will compare, so that what the comparison needs comes along. */
  readonly wanted?: WantedAttributes | undefined;
  /** If nothing is there, finds out how the owner and group of a new file would differ from the wanted ones. */
  readonly forecast?: boolean | undefined;
}

export interface WantedAttributes {
  readonly owner?: string | undefined;
  readonly group?: string | undefined;
  readonly attributes?: string | undefined;
  readonly seuser?: string | undefined;
  readonly serole?: string | undefined;
  readonly setype?: string | undefined;
  readonly selevel?: string | undefined;
}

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
  const { code, stdout, stderr } = await reader.query(inspection(path, options));
  if (code !== 0) throw new UserError(`cannot inspect ${path}: ${stderr.toString().trim()}`);
  const records = parseRecords(stdout);
  return describe(records.fields.has('inside') ? pathInside(path, options.orInside ?? '') : path, records);
}

/** The content of a file that was inspected with `content: true`, or `undefined` if there is no file. */
export function contentOf({ path, status, hidden, content }: InspectedFile): Buffer | undefined {
  if (content !== undefined || (status === undefined && hidden === undefined)) return content;
  const reason = hidden ?? (status?.type === 'file' ? 'Permission denied' : `it is a ${status?.type}, not a file`);
  throw new UserError(`cannot read ${path}: ${reason}`);
}

export const SELINUX_IS_ON: Script = sh`[ -e /sys/fs/selinux/enforce ]`;

function inspection(path: string, options: InspectOptions): Script {
  const { follow = false, wanted = {}, orInside } = options;
  const stat = follow ? ['stat', '-L'] : ['stat'];
  const link = follow ? recordOutput('real', PRINT_REAL_PATH) : recordOutput('target', sh`readlink -n "$p"`);
  return sh`p=${operand(path)} d=${operand(posix.dirname(path))} f=
${orInside === undefined ? NOTHING : sh`if [ -d "$p" ]; then d=$p; p=$p/${orInside}; ${record('inside')}; fi`}
${recordOutput('umask', sh`umask`)}
[ -r "$p" ] && f=r; [ -w "$p" ] && f=\${f}w; [ -x "$p" ] && f=\${f}x; [ -d "$p" ] && f=\${f}d; [ -d "$d" ] && f=\${f}p
if [ -L "$p" ]; then f=\${f}l; [ -e "$p" ] || f=\${f}n; ${link}; fi
if ${SELINUX_IS_ON}; then f=\${f}s; ${selinuxContexts(stat, wanted)}; fi
${record('is', sh`"$f"`)}
${options.forecast ? forecasting(wanted) : NOTHING}
[ -e "$p" ] || [ -L "$p" ] || [ ! -d "$d" ] || [ ! -x "$d" ] || exit 0
s=$(${stat} -c ${STATUS_FORMAT} "$p" 2>&1) || { [ $? = 1 ] || { echo "$s" >&2; exit 1; }; ${record('error', sh`"$s"`)}; exit 0; }
${record('status', sh`"$s"`)}
${wantedLookups(wanted)}
[ -f "$p" ] && [ -r "$p" ] ${follow ? NOTHING : sh`&& [ ! -L "$p" ]`} || exit 0
${reading(options)}`;
}

function forecasting({ owner, group }: WantedAttributes): Script {
  if (!owner && !group) return NOTHING;
  return sh`if [ ! -e "$p" ] && [ ! -L "$p" ]; then ${recordOutput('own', sh`id -u; id -g`)}
${lines(accountLookups(owner, group))}
fi`;
}

function selinuxContexts(stat: readonly string[], { seuser, serole, setype, selevel }: WantedAttributes): Script {
  const context = recordOutput('context', sh`${stat} -c %C "$p" 2>/dev/null`);
  if (![seuser, serole, setype, selevel].includes('_default')) return context;
  return sh`${context}; ${recordOutput('default', sh`matchpathcon -n "$p" 2>/dev/null`)}`;
}

/** Two names may share a number, so a name that differs from the file's is not yet a difference. */
function wantedLookups({ owner, group, attributes }: WantedAttributes): Script {
  return lines([
    owner && !isAccountNumber(owner) ? sh`case $s in *:${owner}:*) ;; *) ${recordUid(owner)} ;; esac` : NOTHING,
    group && !isAccountNumber(group) ? sh`case $s in *:${group}) ;; *) ${recordGid(group)} ;; esac` : NOTHING,
    attributes === undefined ? NOTHING : recordOutput('flags', sh`lsattr -d "$p" 2>/dev/null`),
  ]);
}

/** The shell reads a byte at a time, which up to this size costs less than starting `cat`. */
const LARGEST_READ_BY_SHELL = 700;

/** The shell drops NUL, and `/proc` gives no true sizes. In both cases the lengths differ, and `cat` takes over. */
const PRINT_CONTENT = sh`n=\${s%%:*} c=
if [ "$n" -gt 0 ] && [ "$n" -le ${LARGEST_READ_BY_SHELL} ]; then
while IFS= read -r l; do c=$c$l${'\n'}; done <"$p"; c=$c$l
[ \${#c} != "$n" ] || { printf %s "$c"; exit; }
fi
exec cat <"$p"`;

function reading({ content = false, checksum = false }: InspectOptions): Script {
  const read = recordContent(PRINT_CONTENT);
  if (content === true) return read;
  const program = `${checksum === true ? 'sha1' : checksum}sum`;
  return lines([
    content === false ? NOTHING : sh`if [ "\${s%%:*}" -le ${content} ]; then ${read}; fi`,
    checksum === false ? NOTHING : recordOutput('checksum', sh`${program} <"$p" || exit`),
  ]);
}

const ABSENCE = /^(No such file or directory|Not a directory)$/;

function describe(path: string, records: Records): InspectedFile {
  const { fields, content } = records;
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
    umask: Number.parseInt(fields.get('umask') ?? '', 8),
  };
}
