import { createHash, randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { expandHome } from '../../disk/home.js';

export interface Login {
  readonly user: string;
  readonly password: string;
}

const DIGESTS: Readonly<Record<string, string>> = { MD5: 'md5', 'SHA-256': 'sha256' };

export function loginOf({ username, password }: URL): Login | undefined {
  return username === '' ? undefined : { user: decodeURIComponent(username), password: decodeURIComponent(password) };
}

export function loginInNetrc(host: string, env: Readonly<Record<string, string | undefined>>): Login | undefined {
  const path = env['NETRC'] ?? expandHome('~/.netrc', env);
  const text = existsSync(path) ? readFileSync(path, 'utf8').replace(/^\s*#.*|^macdef [^]*?\n\n/gm, '') : '';
  const entries = new Map<string, Map<string, string>>();
  let entry = new Map<string, string>();
  for (const [, key, quoted, bare] of text.matchAll(/default(?=\s)|(\S+)\s+(?:"((?:\\.|[^"\\])*)"|(\S+))/g)) {
    const value = quoted?.replace(/\\(.)/g, '$1') ?? bare ?? '';
    if (key === undefined || key === 'machine') entries.set(value, (entry = new Map()));
    else entry.set(key, value);
  }
  const found = entries.get(host) ?? entries.get('');
  const [user, password] = [found?.get('login'), found?.get('password')];
  return user && password ? { user, password } : undefined;
}

export function basicAnswer({ user, password }: Login): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}

/** The header `Authorization` for a server's `WWW-Authenticate`, if that offers Digest or Basic. */
export function answerTo(challenges: string, login: Login, url: URL): string | undefined {
  const digest = /(?:^|,)\s*Digest\s(.*?)(?:,\s*\w+\s+\w+=|$)/i.exec(challenges)?.[1];
  if (digest !== undefined) return digestAnswer(digest, login, url.pathname + url.search);
  return /(?:^|,)\s*Basic\b/i.test(challenges) ? basicAnswer(login) : undefined;
}

/** RFC 7616. */
function digestAnswer(challenge: string, { user, password }: Login, uri: string): string | undefined {
  const pairs = Array.from(challenge.matchAll(/(\w+)=(?:"([^"]*)"|([^\s,]+))/g), ([, key, a, b]) => [key, a ?? b]);
  const { realm, nonce, opaque, qop, algorithm = 'MD5' }: Partial<Record<string, string>> = Object.fromEntries(pairs);
  const hashName = DIGESTS[algorithm.toUpperCase()];
  if (hashName === undefined) return undefined;
  const hash = (...parts: unknown[]): string => createHash(hashName).update(parts.join(':')).digest('hex');
  const cnonce = qop && randomBytes(8).toString('hex');
  const counted = cnonce ? ['00000001', cnonce, 'auth'] : [];
  const response = hash(hash(user, realm, password), nonce, ...counted, hash('GET', uri));
  const fields = Object.entries({ username: user, realm, nonce, uri, response, opaque, cnonce })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  return `Digest ${[...fields, `algorithm=${algorithm}`, ...(cnonce ? ['qop=auth', 'nc=00000001'] : [])].join(', ')}`;
}
