import ssh2, { type AnyAuthMethod, type IdentityCallback, type ParsedKey } from 'ssh2';
import type { Keys } from './keys.js';
import type { Credentials } from './profile.js';

type Attempts = AsyncGenerator<AnyAuthMethod>;

/** Chooses what to offer next in one login. */
export class Authentication {
  /** A refused password is not offered again through the system's `ssh`: it may count towards a lock-out. */
  sentPassword = false;
  /** The methods that the host last said it takes. */
  accepted: readonly string[] | undefined;
  private started = false;
  private readonly attempts: ReadonlyMap<string, Attempts>;

  constructor(
    private readonly credentials: Credentials,
    private readonly keys: Keys,
  ) {
    this.attempts = new Map([
      ['publickey', this.byKey()],
      ['keyboard-interactive', this.byDialogue()],
      ['password', this.byPassword()],
    ]);
  }

  async next(
    accepted: readonly string[] | null,
    { keysOnly }: { keysOnly: boolean },
  ): Promise<AnyAuthMethod | undefined> {
    const { user: username, methods, password } = this.credentials;
    const first = !this.started;
    this.started = true;
    this.accepted = accepted ?? undefined;
    // Asking what the host takes costs a round trip, which is worth it only to keep a password from one that takes none.
    if (first && password !== undefined) return { type: 'none', username };
    for (const method of methods) {
      if ((keysOnly && method !== 'publickey') || accepted?.includes(method) === false) continue;
      const attempt = await this.attempts.get(method)?.next();
      if (attempt?.done === false) return attempt.value;
    }
    return undefined;
  }

  private async *byKey(): Attempts {
    const { user: username, keyFiles, keysAreChosen, identitiesOnly, agent, password, passphrase } = this.credentials;
    const { keyText } = this.credentials;
    if (keyText !== undefined) yield { type: 'publickey', username, key: this.keys.given(keyText, passphrase) };
    const fromFiles = keyFiles
      .flatMap((path) => this.keys.plain(path) ?? [])
      .map((key) => ({ type: 'publickey', username, key }) as const);
    if (keysAreChosen) yield* fromFiles;
    if (agent !== undefined) {
      const wanted = keyFiles.flatMap((path) => this.keys.publicHalf(path) ?? []);
      yield { type: 'agent', username, agent: new Agent(agent, wanted, identitiesOnly) };
    }
    if (!keysAreChosen) yield* fromFiles;
    // Whoever gave a password does not expect to be asked about a key that merely lies in ~/.ssh.
    if (password !== undefined && passphrase === undefined && !keysAreChosen) return;
    for (const path of keyFiles) {
      const key = await this.keys.unlock(path, this.credentials);
      if (key) yield { type: 'publickey', username, key };
    }
  }

  private async *byDialogue(): Attempts {
    const { user: username, password } = this.credentials;
    if (password === undefined || this.sentPassword) return;
    yield {
      type: 'keyboard-interactive',
      username,
      prompt: (_name, _instructions, _language, prompts, finish) =>
        finish(prompts.map(({ prompt, echo }) => (!echo && /password/i.test(prompt) ? this.spend(password) : ''))),
    };
  }

  private async *byPassword(): Attempts {
    const { user: username, password } = this.credentials;
    if (password !== undefined && !this.sentPassword)
      yield { type: 'password', username, password: this.spend(password) };
  }

  private spend(password: string): string {
    const spent = this.sentPassword;
    this.sentPassword = true;
    return spent ? '' : password;
  }
}

/** Offers the keys of the named files first, since a host allows few tries. An agent that is gone has no keys. */
class Agent extends ssh2.OpenSSHAgent {
  constructor(
    socket: string,
    private readonly wanted: readonly Buffer[],
    private readonly noOthers: boolean,
  ) {
    super(socket);
  }

  override getIdentities(callback: IdentityCallback<ParsedKey>): void {
    super.getIdentities((_error, identities = []) => {
      const keys = identities.filter((identity): identity is ParsedKey => 'getPublicSSH' in identity);
      const named = keys.filter((key) => this.wanted.some((wanted) => wanted.equals(key.getPublicSSH())));
      callback(undefined, this.noOthers ? named : [...new Set([...named, ...keys])]);
    });
  }
}
