import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { posix } from 'node:path';
import { recorded } from '../effects/evaluation.js';
import { expandHome } from '../disk/home.js';
import { statusOf } from '../disk/status.js';

// Python's `os.path`, where it differs from Node's: mostly over a final slash and over empty parts.

const MOST_LINKS = 40;

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function folderName(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1).replace(/(?<=[^/])\/+$/, '');
}

export function joinPath(...parts: readonly string[]): string {
  return parts.reduce((path, part) => {
    if (part.startsWith('/')) return part;
    return path === '' || path.endsWith('/') ? path + part : `${path}/${part}`;
  }, '');
}

export function normalPath(path: string): string {
  const normal = posix.normalize(path).replace(/(?<=.)\/$/s, '');
  return /^\/\/(?!\/)/.test(path) ? `/${normal}` : normal;
}

export function expandUser(path: string, env: Readonly<Record<string, string | undefined>>): string {
  return path.replace(/^~([^/]*)/, (whole, user: string) => (user ? homeOf(user) : expandHome('~', env)) ?? whole);
}

/** Follows links as far as an absolute path exists, and keeps the rest. */
export function realPath(path: string): string {
  const waiting = path.split('/');
  let resolved = '/';
  let links = 0;
  for (let part = waiting.shift(); part !== undefined; part = waiting.shift()) {
    const next = posix.join(resolved, part);
    if (statusOf(next, lstatSync)?.isSymbolicLink() && links++ < MOST_LINKS) {
      const target = readlinkSync(next);
      if (target.startsWith('/')) resolved = '/';
      waiting.unshift(...target.split('/'));
    } else resolved = next;
  }
  return resolved;
}

/** The entries of /etc/passwd or /etc/group, in fields. Node can look up no account but the current one. */
export function localAccounts(database: 'passwd' | 'group'): string[][] {
  return readFileSync(`/etc/${database}`, 'utf8')
    .split('\n')
    .map((line) => line.split(':'));
}

function homeOf(user: string): string | undefined {
  return recorded(() => localAccounts('passwd').find(([name]) => name === user)?.[5], `home ${user}`);
}
