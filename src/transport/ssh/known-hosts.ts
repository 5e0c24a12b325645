import { createHmac, randomBytes } from 'node:crypto';
import { appendFileSync, mkdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { FileCache } from './file-cache.js';
import { matchesPatterns } from './patterns.js';

export interface KnownKey {
  readonly marker: '@revoked' | '@cert-authority' | undefined;
  readonly type: string;
  readonly key: Buffer;
  /** File and line. */
  readonly place: string;
}

interface KnownHostsFile {
  readonly byName: Map<string, KnownKey[]>;
  /** Lines with hashes or wildcards, which must each be tried. */
  readonly others: { readonly matches: (name: string) => boolean; readonly entry: KnownKey }[];
  readonly endsInNewline: boolean;
}

const LINE = /^\s*(?:(@revoked|@cert-authority)\s+)?([^\s#@]\S*)\s+(\S+)\s+([A-Za-z0-9+/]+=*)(?:\s|$)/;

/** OpenSSH's `known_hosts` files. */
export class KnownHosts {
  private readonly files = new FileCache(parseFile);

  keysOf(name: string, paths: readonly string[]): KnownKey[] {
    return paths.flatMap((path) => {
      const file = this.files.read(path);
      if (file === undefined) return [];
      const others = file.others.filter(({ matches }) => matches(name)).map(({ entry }) => entry);
      return [...(file.byName.get(name) ?? []), ...others];
    });
  }

  add(path: string, name: string, key: Buffer, { hashed }: { hashed: boolean }): void {
    const salt = randomBytes(20);
    const hosts = hashed ? `|1|${salt.toString('base64')}|${hashOf(name, salt)}` : name;
    const start = this.files.read(path)?.endsInNewline === false ? '\n' : '';
    if (basename(dirname(path)) === '.ssh') mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    appendFileSync(path, `${start}${hosts} ${typeOfKey(key)} ${key.toString('base64')}\n`);
  }
}

/** A public key starts with the length and the name of its type. */
export function typeOfKey(key: Buffer): string {
  return key.length < 4 ? '' : key.toString('latin1', 4, 4 + key.readUInt32BE(0));
}

function parseFile(text: string, path: string): KnownHostsFile {
  const file: KnownHostsFile = { byName: new Map(), others: [], endsInNewline: text === '' || text.endsWith('\n') };
  for (const [index, line] of text.split('\n').entries()) {
    const [, mark, hosts, type, encoded] = LINE.exec(line) ?? [];
    if (hosts === undefined || type === undefined || encoded === undefined) continue;
    const key = Buffer.from(encoded, 'base64');
    if (typeOfKey(key) !== type.replace(/^rsa-sha2-\d+$/, 'ssh-rsa')) continue;
    const marker = mark === '@revoked' || mark === '@cert-authority' ? mark : undefined;
    const entry: KnownKey = { marker, type: typeOfKey(key), key, place: `${path}:${index + 1}` };
    if (/[|*?!]/.test(hosts)) file.others.push({ matches: matcherOf(hosts), entry });
    else
      for (const name of hosts.toLowerCase().split(','))
        file.byName.set(name, [...(file.byName.get(name) ?? []), entry]);
  }
  return file;
}

function matcherOf(hosts: string): (name: string) => boolean {
  const [, salt, hash] = /^\|1\|([^|]+)\|(.+)$/.exec(hosts) ?? [];
  if (salt === undefined) return (name) => matchesPatterns(name, hosts.toLowerCase().split(','));
  const saltBytes = Buffer.from(salt, 'base64');
  return (name) => hashOf(name, saltBytes) === hash;
}

function hashOf(name: string, salt: Buffer): string {
  return createHmac('sha1', salt).update(name).digest('base64');
}
