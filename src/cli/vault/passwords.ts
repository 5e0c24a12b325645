import type { Settings } from '../../config/settings.js';
import { UserError } from '../../errors/user-error.js';
import { openKeyring, type Keyring, type KeyringSources, type Secret } from '../../vault/keyring.js';
import { warn } from '../main.js';
import { prompt } from '../prompt.js';
import type { VaultCommandLine } from './flags.js';

class AmbiguousPassword extends UserError {
  override readonly exitCode: number = 5;
}

/** The passwords that the flags and settings name. If they name none, one is asked for. */
export class Passwords {
  constructor(
    private readonly line: VaultCommandLine,
    private readonly settings: Settings,
  ) {}

  toOpen(): Promise<Keyring> {
    return open(this.given());
  }

  async toEncrypt(): Promise<Secret> {
    return this.choose(await open({ ...this.given(), isNew: true }));
  }

  /** For `rekey`. The settings hold the old password, so they count only when a label picks from them. */
  async toRekey(): Promise<Secret> {
    const vaultIdentityList = this.label() === undefined ? [] : this.settings.vaultIdentityList;
    const keyring = await open({
      vaultIds: this.line.all('new-vault-id').slice(-1),
      passwordFiles: this.line.all('new-vault-password-file').slice(-1),
      settings: { ...this.settings, vaultIdentityList, vaultPasswordFile: undefined, askVaultPass: false },
      isNew: true,
    });
    const isNamed = this.line.has('new-vault-id') || this.line.has('new-vault-password-file');
    const last = keyring.secrets().at(-1);
    return isNamed && last && !this.line.has('encrypt-vault-id') ? last : this.choose(keyring);
  }

  choose(keyring: Keyring): Secret {
    const [label, secrets] = [this.label(), keyring.secrets()];
    const [chosen, other] = secrets.filter((secret) => label === undefined || secret.label === label);
    const labels = secrets.map((secret) => secret.label).join(', ');
    if (chosen === undefined) throw new UserError(`no vault password has the label "${label}"; there are: ${labels}`);
    if (other === undefined || label !== undefined) return chosen;
    throw new AmbiguousPassword(`several vault passwords were given: ${labels}`, {
      hint: 'say which one encrypts with --encrypt-vault-id',
    });
  }

  private label(): string | undefined {
    return this.line.last('encrypt-vault-id') ?? this.settings.vaultEncryptIdentity;
  }

  private given(): KeyringSources {
    return {
      vaultIds: this.line.all('vault-id'),
      passwordFiles: this.line.all('vault-password-file'),
      askPassword: this.line.has('ask-vault-password'),
      settings: this.settings,
    };
  }
}

async function open(sources: KeyringSources): Promise<Keyring> {
  const asking: KeyringSources = {
    ...sources,
    warn,
    prompt: (question, { echo }) => prompt(question, { echo, orStdin: true }),
  };
  const keyring = await openKeyring(asking);
  return keyring.secrets().length > 0 ? keyring : openKeyring({ ...asking, askPassword: true });
}
