import type { Position } from '../errors/position.js';
import { UserError } from '../errors/user-error.js';
import { seal, unseal } from './cipher.js';
import { markDecrypted } from './decrypted.js';
import { formatEnvelope, isEncrypted, parseEnvelope } from './envelope.js';
import { askPassword, readPassword, type Place, type Prompt } from './passwords.js';

export interface Secret {
  readonly label: string;
  readonly password: Buffer;
}

export interface VaultSettings extends Place {
  readonly vaultIdentity: string;
  readonly vaultIdentityList: readonly string[];
  readonly vaultIdMatch: boolean;
  readonly vaultPasswordFile: string | undefined;
  readonly askVaultPass: boolean;
}

export interface KeyringSources {
  /** Each is `label@source` or `source`, where a source is a file, a script or the word `prompt`. */
  readonly vaultIds?: readonly string[] | undefined;
  readonly passwordFiles?: readonly string[] | undefined;
  readonly askPassword?: boolean | undefined;
  readonly settings: VaultSettings;
  readonly prompt?: Prompt | undefined;
  readonly warn?: ((message: string) => void) | undefined;
  /** The passwords are about to encrypt something, so a typed one is asked for twice. */
  readonly isNew?: boolean;
}

const DEFAULT_LABEL = 'default';
const ASK = 'prompt_ask_vault_pass';

/** Reads or asks for every password. As in Ansible, one that cannot be had is an error only if all fail. */
export async function openKeyring(sources: KeyringSources): Promise<Keyring> {
  const { settings } = sources;
  const secrets: Secret[] = [];
  const faults: UserError[] = [];
  for (const { label, source } of listSources(sources)) {
    if (source === 'prompt' || source === ASK) {
      const password = await askPassword(source === ASK ? undefined : label, sources.isNew ?? false, sources.prompt);
      secrets.push({ label, password });
      continue;
    }
    try {
      secrets.push({ label, password: unlock(readPassword(source, label, settings), source, secrets) });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      faults.push(error);
    }
  }
  const fatal = secrets.length === 0 ? faults.pop() : undefined;
  for (const fault of faults) sources.warn?.(fault.message);
  if (fatal) throw fatal;
  return new Keyring(secrets, settings);
}

function listSources({
  vaultIds = [],
  passwordFiles = [],
  ...sources
}: KeyringSources): { label: string; source: string }[] {
  const { vaultIdentity, vaultIdentityList, vaultPasswordFile, askVaultPass } = sources.settings;
  const named = [...vaultIdentityList, ...vaultIds].map((id) => {
    const at = id.indexOf('@');
    return { label: at > 0 ? id.slice(0, at) : vaultIdentity, source: id.slice(at + 1) };
  });
  const unnamed = [...passwordFiles, vaultPasswordFile, sources.askPassword || askVaultPass ? ASK : undefined];
  return [...named, ...unnamed.flatMap((source) => (source === undefined ? [] : { label: vaultIdentity, source }))];
}

/** A password file may itself be encrypted, with a password that was given before it. */
function unlock(password: Buffer, source: string, earlier: readonly Secret[]): Buffer {
  if (!isEncrypted(password)) return password;
  const { plaintext } = new Keyring(earlier).decrypt(password.toString('latin1'), { name: source });
  return Buffer.from(plaintext.toString('latin1').replace(/^[\r\n]+|[\r\n]+$/g, ''), 'latin1');
}

export function encrypt(plaintext: Buffer, { label, password }: Secret, fixedSalt?: string): string {
  const sealed = seal(plaintext, password, fixedSalt === undefined ? undefined : Buffer.from(fixedSalt));
  return formatEnvelope({ ...sealed, label: label === DEFAULT_LABEL ? undefined : label });
}

/** The vault passwords of one run. */
export class Keyring {
  // Private at run time too, so that no dump of an object that holds a keyring shows a password.
  readonly #secrets: readonly Secret[];

  constructor(
    secrets: readonly Secret[],
    private readonly settings: Pick<VaultSettings, 'vaultIdentity' | 'vaultIdMatch'> = {
      vaultIdentity: DEFAULT_LABEL,
      vaultIdMatch: false,
    },
  ) {
    this.#secrets = secrets;
  }

  secrets(): readonly Secret[] {
    return this.#secrets;
  }

  /** Errors call the text `name`, and never show any of it. */
  decrypt(
    text: string,
    { name, position }: { readonly name: string; readonly position?: Position },
  ): { plaintext: Buffer; secret: Secret; label: string | undefined } {
    const refuse = (reason: string, hint?: string): UserError =>
      new UserError(`cannot decrypt ${name}: ${reason}`, { position, hint });
    const envelope = parseEnvelope(text);
    if ('fault' in envelope) throw refuse(envelope.fault);
    if (this.#secrets.length === 0) {
      throw refuse('no vault password was given', 'use --vault-id, --vault-password-file or --ask-vault-pass');
    }
    const label = envelope.label ?? this.settings.vaultIdentity;
    const labelled = this.#secrets.filter((secret) => secret.label === label);
    for (const secret of new Set([...labelled, ...(this.settings.vaultIdMatch ? [] : this.#secrets)])) {
      const plaintext = unseal(envelope, secret.password);
      if (plaintext) return { plaintext: markDecrypted(plaintext), secret, label: envelope.label };
    }
    throw refuse('no vault password that was given opens it', envelope.label && `its vault id is "${label}"`);
  }
}
