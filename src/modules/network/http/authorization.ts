import { createHash, randomBytes } from 'node:crypto';
import type { Hop } from './request.js';

export interface Credentials {
  readonly username: string;
  readonly password: string;
}

export function basicAuthorization({ username, password }: Credentials): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}

/** The `Authorization` that answers one of a server's `WWW-Authenticate` headers, if any can be answered. */
export function answerChallenge(challenges: readonly string[], credentials: Credentials, hop: Hop): string | undefined {
  const digest = challenges.find((challenge) => /^digest\s/i.test(challenge));
  if (digest !== undefined) return digestAuthorization(parametersOf(digest), credentials, hop);
  return challenges.some((challenge) => /(^|,)\s*basic\b/i.test(challenge))
    ? basicAuthorization(credentials)
    : undefined;
}

function parametersOf(challenge: string): Map<string, string> {
  const pairs = challenge.matchAll(/([\w-]+)=(?:"((?:\\.|[^"\\])*)"|([^\s,]*))/g);
  return new Map(Array.from(pairs, ([, name = '', quoted, bare]) => [name.toLowerCase(), quoted ?? bare ?? '']));
}

const DIGESTS: Readonly<Record<string, string>> = { MD5: 'md5', SHA: 'sha1', 'SHA-256': 'sha256' };

/** RFC 7616, with `qop=auth` or with none. */
function digestAuthorization(given: Map<string, string>, credentials: Credentials, hop: Hop): string | undefined {
  const algorithm = given.get('algorithm') ?? 'MD5';
  const digest = DIGESTS[algorithm.toUpperCase()];
  if (digest === undefined) return undefined;
  const hash = (...parts: string[]): string => createHash(digest).update(parts.join(':')).digest('hex');
  const [realm = '', nonce = '', opaque] = ['realm', 'nonce', 'opaque'].map((name) => given.get(name));
  const uri = hop.url.replace(/^\w+:\/\/[^/?]*|#.*/g, '') || '/';
  const cnonce = randomBytes(8).toString('hex');
  const session = given.has('qop') ? ['00000001', cnonce, 'auth'] : [];
  const response = hash(
    hash(credentials.username, realm, credentials.password),
    nonce,
    ...session,
    hash(hop.method, uri),
  );
  const quoted = Object.entries({ username: credentials.username, realm, nonce, uri, response, opaque, algorithm })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}="${value}"`);
  const counted = given.has('qop') ? ['qop=auth', 'nc=00000001', `cnonce="${cnonce}"`] : [];
  return `Digest ${[...quoted, ...counted].join(', ')}`;
}
