import { createHmac, randomBytes } from 'node:crypto';

/** A line of a `known_hosts` file, as sshd(8) describes it. */
export interface HostKey {
  /** `@cert-authority` or `@revoked`. */
  readonly marker: string | undefined;
  readonly hosts: string;
  readonly type: string;
  readonly blob: string;
}

const HASHED = /^\|1\|([^|]+)\|/;

export function parseHostKey(line: string): HostKey | undefined {
  const [, marker, hosts, type = '', blob = ''] = /^\s*(?:(@\S+)\s+)?([^\s#@]\S*)\s+(\S+)\s+(\S+)/.exec(line) ?? [];
  return hosts === undefined ? undefined : { marker, hosts, type, blob };
}

export function isForHost({ hosts }: HostKey, name: string): boolean {
  const salt = HASHED.exec(hosts)?.[1];
  if (salt !== undefined) return hosts === hashedName(name, Buffer.from(salt, 'base64'));
  const matching = hosts.split(',').filter((pattern) => matches(pattern.replace(/^!/, ''), name));
  return matching.length > 0 && !matching.some((pattern) => pattern.startsWith('!'));
}

/** For two lines of one host. Hashed names differ by their salts. */
export function isSameKey(one: HostKey, other: HostKey): boolean {
  const sameHosts = one.hosts === other.hosts || (HASHED.test(one.hosts) && HASHED.test(other.hosts));
  return sameHosts && one.marker === other.marker && one.type === other.type && one.blob === other.blob;
}

export function withHashedHost(line: string, name: string): string {
  return line.trim().replace(/^(@\S+\s+)?\S+/, (_, marker = '') => marker + hashedName(name, randomBytes(20)));
}

function hashedName(name: string, salt: Buffer): string {
  return `|1|${salt.toString('base64')}|${createHmac('sha1', salt).update(name).digest('base64')}`;
}

function matches(pattern: string, name: string): boolean {
  const source = pattern.replace(/\W/g, (sign) => (sign === '*' ? '.*' : sign === '?' ? '.' : `\\${sign}`));
  return new RegExp(`^${source}$`, 'i').test(name);
}
