import type { HostReader } from '../access.js';
import { lines, sh, type Script } from '../script.js';
import { parseRecords, recordOutput, type Records } from './records.js';

/** The numbers behind an owner's and a group's name: `null` if there is no such account, `undefined` if not asked. */
export interface AccountIds {
  readonly uid?: number | null | undefined;
  readonly gid?: number | null | undefined;
}

export function isAccountNumber(name: string): boolean {
  return /^\d+$/.test(name);
}

export async function lookUpAccounts(
  reader: HostReader,
  owner: string | undefined,
  group: string | undefined,
): Promise<AccountIds> {
  const lookups = accountLookups(owner, group);
  return lookups.length === 0 ? {} : parseAccountIds(parseRecords((await reader.query(lines(lookups))).stdout));
}

export function accountLookups(owner: string | undefined, group: string | undefined): Script[] {
  return [
    ...(owner && !isAccountNumber(owner) ? [recordUid(owner)] : []),
    ...(group && !isAccountNumber(group) ? [recordGid(group)] : []),
  ];
}

export function recordUid(owner: string): Script {
  return recordOutput('uid', sh`id -u -- ${owner} 2>/dev/null`);
}

/** BusyBox has no `getent`, and no source of groups but the file. */
export function recordGid(group: string): Script {
  const fromFile = sh`while IFS=: read -r name _ id _; do [ "$name" != ${group} ] || echo "::$id"; done </etc/group`;
  return recordOutput('gid', sh`getent group -- ${group} 2>/dev/null || ${fromFile}`);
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
