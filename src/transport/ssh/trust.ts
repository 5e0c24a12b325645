import { createHash } from 'node:crypto';
import { LinkError } from '../link.js';
import { typeOfKey, type KnownHosts, type KnownKey } from './known-hosts.js';
import type { TrustSettings } from './profile.js';
import type { Questions } from './questions.js';
import { NeedsSystemSsh } from './request.js';

/** A `doubtful` host has a changed or revoked key, and checking is off. As under `ssh`, it is told no password. */
export type Trust = 'trusted' | 'doubtful';

/** Decides on one host's key as OpenSSH's client does. */
export class HostKeyCheck {
  private readonly known: readonly KnownKey[];

  constructor(
    private readonly settings: TrustSettings,
    private readonly knownHosts: KnownHosts,
    private readonly questions: Questions,
  ) {
    this.known = this.lookUp(settings.names[0]);
  }

  get knownTypes(): string[] {
    return this.known.filter(({ marker }) => marker === undefined).map(({ type }) => type);
  }

  /** Throws `LinkError` if the host must not be used. */
  async decide(key: Buffer): Promise<Trust> {
    const [name, bareName] = this.settings.names;
    const verdict = verdictOn(key, this.known);
    if (verdict.kind === 'known') return 'trusted';
    if (verdict.kind === 'new') {
      if (bareName === undefined || verdictOn(key, this.lookUp(bareName)).kind !== 'known') await this.admit(key);
      return 'trusted';
    }
    const fault =
      verdict.kind === 'revoked'
        ? `the key of ${name} is marked as revoked at ${verdict.place}`
        : `the key of ${name} has changed: it is now ${describeKey(key)}, which is not the one at ${verdict.place}`;
    if (this.settings.strictness !== 'no') throw refusal(fault);
    this.questions.operator.say(`${fault}; going on, because host keys are not checked`, 1);
    return 'doubtful';
  }

  private lookUp(name: string): KnownKey[] {
    const keys = this.knownHosts.keysOf(name, [...this.settings.userFiles, ...this.settings.globalFiles]);
    const authority = keys.find(({ marker }) => marker === '@cert-authority');
    if (authority) throw new NeedsSystemSsh(`of @cert-authority at ${authority.place}`);
    return keys;
  }

  private async admit(key: Buffer): Promise<void> {
    const { names, strictness, userFiles, hashesNames } = this.settings;
    const [name] = names;
    const [file] = userFiles;
    if (strictness === 'yes' || file === undefined || (strictness === 'ask' && !(await this.operatorAccepts(key)))) {
      throw refusal(`${name} is not in ${file ?? 'a known_hosts file'}; its key is ${describeKey(key)}`);
    }
    try {
      this.knownHosts.add(file, name, key, { hashed: hashesNames });
    } catch (error) {
      this.questions.operator.say(`cannot add ${name} to ${file}: ${String(error)}`, 1);
    }
  }

  private async operatorAccepts(key: Buffer): Promise<boolean> {
    const question = `The host ${this.settings.names[0]} is not known. Its key is ${describeKey(key)}.\nConnect (yes/no)? `;
    const answer = (await this.questions.ask(question, { echo: true }))?.trim();
    return answer?.toLowerCase() === 'yes' || answer === fingerprintOf(key);
  }
}

type Verdict =
  | { readonly kind: 'known' }
  | { readonly kind: 'new' }
  | { readonly kind: 'revoked' | 'changed'; readonly place: string };

function verdictOn(key: Buffer, entries: readonly KnownKey[]): Verdict {
  const same = entries.filter((entry) => entry.key.equals(key));
  const revoked = same.find(({ marker }) => marker === '@revoked');
  if (revoked) return { kind: 'revoked', place: revoked.place };
  if (same.length > 0) return { kind: 'known' };
  const other = entries.find(({ marker }) => marker === undefined);
  return other ? { kind: 'changed', place: other.place } : { kind: 'new' };
}

function refusal(why: string): LinkError {
  return new LinkError(`Host key verification failed: ${why}`);
}

function describeKey(key: Buffer): string {
  return `${typeOfKey(key)} ${fingerprintOf(key)}`;
}

function fingerprintOf(key: Buffer): string {
  return `SHA256:${createHash('sha256').update(key).digest('base64').replace(/=+$/, '')}`;
}
