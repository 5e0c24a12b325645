import type { OptionReader } from './option-reader.js';
import { matchesPatterns } from './patterns.js';
import { NeedsSystemSsh } from './request.js';

// Each list holds those of OpenSSH's defaults that the built-in client has, the cheapest first.
const KEY_EXCHANGES = [
  'curve25519-sha256',
  'curve25519-sha256@libssh.org',
  'ecdh-sha2-nistp256',
  'ecdh-sha2-nistp384',
  'ecdh-sha2-nistp521',
  'diffie-hellman-group14-sha256',
  'diffie-hellman-group16-sha512',
] as const;
const HOST_KEYS = [
  'ssh-ed25519',
  'ecdsa-sha2-nistp256',
  'ecdsa-sha2-nistp384',
  'ecdsa-sha2-nistp521',
  'rsa-sha2-512',
  'rsa-sha2-256',
] as const;
const CIPHERS = ['aes128-gcm@openssh.com', 'aes256-gcm@openssh.com', 'aes128-ctr', 'aes192-ctr', 'aes256-ctr'] as const;
const MACS = [
  'hmac-sha2-256-etm@openssh.com',
  'hmac-sha2-512-etm@openssh.com',
  'hmac-sha2-256',
  'hmac-sha2-512',
] as const;

export interface Algorithms {
  readonly kex: (typeof KEY_EXCHANGES)[number][];
  readonly serverHostKey: (typeof HOST_KEYS)[number][];
  readonly cipher: (typeof CIPHERS)[number][];
  readonly hmac: (typeof MACS)[number][];
}

/** What we offer: never one that the options leave out. A host that needs another gets the system's `ssh`. */
export function allowedAlgorithms(options: OptionReader): Algorithms {
  return {
    kex: allowed(KEY_EXCHANGES, 'KexAlgorithms', options),
    // Which key the host shows decides whether we trust it, so only removals are followed here.
    serverHostKey: allowed(HOST_KEYS, 'HostKeyAlgorithms', options, /^-/),
    cipher: allowed(CIPHERS, 'Ciphers', options),
    hmac: allowed(MACS, 'MACs', options),
  };
}

/** A host has several keys, and must be asked for one that we know. */
export function preferringKeyTypes(algorithms: Algorithms, types: readonly string[]): Algorithms {
  const unknown = (name: string): number => Number(!types.includes(name.replace(/^rsa-.*/, 'ssh-rsa')));
  return { ...algorithms, serverHostKey: [...algorithms.serverHostKey].sort((a, b) => unknown(a) - unknown(b)) };
}

function allowed<Name extends string>(
  ours: readonly Name[],
  name: string,
  options: OptionReader,
  form = /^[^^]/,
): Name[] {
  const list = options.word(name.toLowerCase(), form) ?? '+';
  if (list.startsWith('+')) return [...ours];
  const removes = list.startsWith('-');
  const patterns = list.slice(Number(removes)).split(',');
  // Whoever lists a post-quantum exchange first wants it used.
  if (!removes && /^(sntrup|mlkem)/.test(list)) throw new NeedsSystemSsh(`${name} prefers ${patterns[0]}`);
  const left = ours.filter((algorithm) => matchesPatterns(algorithm, patterns) !== removes);
  if (left.length === 0) throw new NeedsSystemSsh(`${name} allows nothing that the built-in client has`);
  return left;
}
