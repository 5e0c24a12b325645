import type { HostReader } from '../access.js';
import { lines, sh, type Script } from '../script.js';
import { NOTHING, parseRecords, recordOutput, type Records } from './records.js';

/** The numbers behind an owner's and a group's name: `null` if there is no such account, `undefined` if not asked. */
export interface AccountIds {
  readonly uid?: number | null | undefined;
  readonly gid?: number | null | undefined;
}

export function isAccountNumber(name: string): boolean {
  return /^\d+$/.test(name);
}

/** Unlike `accountLookups`, this also finds out whether a number has an account. */
export async function lookUpAccounts(
  reader: HostReader,
  owner: string | undefined,
  group: string | undefined,
): Promise<AccountIds> {
  const lookups = [...(owner ? [recordUid(owner)] : []), ...(group ? [recordGid(group)] : [])];
  return lookups.length === 0 ? {} : parseAccountIds(parseRecords((await reader.query(lines(lookups))).stdout));
}

export function accountLookups(owner: string | undefined, group: string | undefined): Script[] {
  return [
    ...(owner && !isAccountNumber(owner) ? [recordUid(owner)] : []),
    ...(group && !isAccountNumber(group) ? [recordGid(group)] : []),
  ];
}

/** BusyBox's `id` takes no number. */
export function recordUid(owner: string): Script {
  const byNumber = isAccountNumber(owner) ? sh`|| ${idInFile('/etc/passwd', owner, '')}` : NOTHING;
  return recordOutput('uid', sh`id -u -- ${owner} 2>/dev/null ${byNumber}`);
}

/** BusyBox and macOS have no `getent`. */
export function recordGid(group: string): Script {
  return recordOutput('gid', sh`getent group -- ${group} 2>/dev/null || ${idInFile('/etc/group', group, '::')}`);
}

function idInFile(file: string, account: string, prefix: string): Script {
  const field = isAccountNumber(account) ? sh`"$id"` : sh`"$name"`;
  return sh`while IFS=: read -r name _ id _; do [ ${field} != ${account} ] || echo ${prefix}"$id"; done <${file}`;
}

export function parseAccountIds({ fields }: Records): AccountIds {
  const idIn = (key: string, pattern: RegExp): number | null | undefined => {
    const printed = fields.get(key);
    if (printed === undefined) return undefined;
    const id = pattern.exec(printed)?.[1];
    return id === undefined ? null : Number(id);
  };
  return { uid: idIn('uid', /^(\d+)/), gid: idIn('gid', /^[^:]*:[^:]*:(\d+)/) };
}
