import { computed } from '../../effects/jobs.js';
import { UserError } from '../../errors/user-error.js';
import type { RunCaches } from '../caches.js';
import type { slowHash, SlowHash } from '../jobs/slow-hash.js';
import { Random } from '../random/random.js';
import { CRYPT_ALPHABET } from './crypt-base64.js';
import { md5Crypt } from './md5-crypt.js';

export interface HashSettings {
  readonly salt?: string | undefined;
  readonly saltSize?: number | undefined;
  readonly rounds?: number | undefined;
  /** The variant of bcrypt. Other schemes have none. */
  readonly ident?: string | undefined;
}

interface Scheme {
  readonly saltSize: readonly [min: number, max: number];
  readonly rounds?: readonly [min: number, max: number, usual: number];
  /** Without it, the hash is MD5's, which is quick. */
  readonly slow?: SlowHash['scheme'];
}

const SCHEMES: Readonly<Record<string, Scheme>> = {
  md5_crypt: { saltSize: [0, 8] },
  sha256_crypt: { saltSize: [0, 16], rounds: [1000, 999_999_999, 535_000], slow: 'sha256_crypt' },
  sha512_crypt: { saltSize: [0, 16], rounds: [1000, 999_999_999, 656_000], slow: 'sha512_crypt' },
  bcrypt: { saltSize: [22, 22], rounds: [4, 31, 12], slow: 'bcrypt' },
};

/** A hash takes a third of a second, and every host of a play tends to ask for the same one. */
const hashesOfRun = (): Map<string, Promise<string>> => new Map();

/** A hash for /etc/shadow, with passlib's scheme names and default rounds. Without a salt it gets a random one. */
export function hashPassword(password: string, schemeName: string, settings: HashSettings, caches: RunCaches): string {
  const scheme = schemeNamed(schemeName);
  const salt = settings.salt || randomSalt(schemeName, settings.saltSize);
  const rounds = settings.rounds || undefined;
  if (password.includes('\0')) throw new UserError('a password cannot hold a NUL character');
  if (/[^./\da-zA-Z]/.test(salt))
    throw new UserError(`invalid characters in ${schemeName} salt`, { hint: 'use only letters, digits, "." and "/"' });
  checkSaltSize(schemeName, salt.length, scheme.saltSize);
  if (rounds !== undefined) {
    if (!scheme.rounds) throw new UserError(`${schemeName} has no rounds to set`);
    checkRange(`the rounds of ${schemeName}`, rounds, scheme.rounds);
  }
  if (!scheme.slow) return md5Crypt(password, salt);
  const ident = settings.ident || '2b';
  if (scheme.slow === 'bcrypt' && !/^2[aby]?$/.test(ident)) {
    throw new UserError("the ident of bcrypt must be '2', '2a', '2b' or '2y'");
  }
  const input = { scheme: scheme.slow, password, salt, rounds: rounds ?? scheme.rounds?.[2] ?? 0, ident };
  const shared = settings.salt ? caches.of(hashesOfRun) : undefined;
  return computed<typeof slowHash>('slowHash', input, JSON.stringify(input), shared);
}

export function randomSalt(schemeName: string, size?: number): string {
  const { saltSize } = schemeNamed(schemeName);
  if (size) checkSaltSize(schemeName, size, saltSize);
  return new Random().text(CRYPT_ALPHABET, size || saltSize[1]);
}

function schemeNamed(name: string): Scheme {
  const scheme = Object.hasOwn(SCHEMES, name) ? SCHEMES[name] : undefined;
  if (scheme) return scheme;
  throw new UserError(`${name} is not in the list of supported algorithms`, {
    hint: `use one of ${Object.keys(SCHEMES).join(', ')}`,
  });
}

function checkSaltSize(schemeName: string, size: number, [min, max]: Scheme['saltSize']): void {
  if (size >= min && size <= max) return;
  const bound = min === max ? 'exactly' : '<=';
  throw new UserError(`salt too ${size < min ? 'small' : 'large'} (${schemeName} requires ${bound} ${max} chars)`);
}

function checkRange(what: string, number: number, [min, max]: readonly [number, number, ...number[]]): void {
  if (number < min || number > max) throw new UserError(`${what} must be ${min === max ? min : `${min} to ${max}`}`);
}
