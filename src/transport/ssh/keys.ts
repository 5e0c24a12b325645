import type { Stats } from 'node:fs';
import ssh2, { type ParsedKey } from 'ssh2';
import { LinkError } from '../link.js';
import { FileCache } from './file-cache.js';
import type { Credentials } from './profile.js';
import type { Questions } from './questions.js';
import { NeedsSystemSsh } from './request.js';

interface KeyFile {
  readonly text: string;
  /** Missing if the key has a passphrase, or is of a kind that only the system's `ssh` reads. */
  readonly key: ParsedKey | undefined;
  readonly locked: boolean;
  /** By passphrase. Unlocking is slow on purpose, so it is done once. */
  readonly unlocked: Map<string, ParsedKey | undefined>;
}

const PASSPHRASE_QUESTIONS = ['Enter passphrase', 'Wrong. Enter passphrase', 'Wrong again. Enter passphrase'];

/** The key files of a run. */
export class Keys {
  private readonly files = new FileCache(parseKeyFile);

  private readonly texts = new Map<string, KeyFile>();

  constructor(private readonly questions: Questions) {}

  /** The private key in a file that has no passphrase. */
  plain(path: string): ParsedKey | undefined {
    const key = this.files.read(path)?.key;
    return key?.isPrivateKey() ? key : undefined;
  }

  exists(path: string): boolean {
    return this.files.read(path) !== undefined;
  }

  /** Whether the file holds a private key that only the system's `ssh` reads, such as that of a security key. */
  isForeign(path: string): boolean {
    const file = this.files.read(path);
    return file !== undefined && file.key === undefined && !file.locked;
  }

  /** A key that was given as text. */
  given(text: string, passphrase: string | undefined): ParsedKey {
    const file = this.texts.get(text) ?? parseKeyText(text);
    this.texts.set(text, file);
    const key = file.key ?? (passphrase === undefined ? undefined : unlockWith(passphrase, file));
    if (key?.isPrivateKey()) return key;
    throw new LinkError(
      `ansible_private_key ${file.locked ? 'needs its right passphrase' : 'is not a private key of OpenSSH'}`,
    );
  }

  publicHalf(path: string): Buffer | undefined {
    return (this.files.read(path)?.key ?? this.files.read(`${path}.pub`)?.key)?.getPublicSSH();
  }

  /** The private key in a file that has a passphrase. */
  async unlock(path: string, { passphrase, mayAsk }: Credentials): Promise<ParsedKey | undefined> {
    const file = this.files.read(path);
    if (!file?.locked) return undefined;
    if (passphrase !== undefined) return unlockWith(passphrase, file);
    for (const question of mayAsk ? PASSPHRASE_QUESTIONS : []) {
      const answer = await this.questions.ask(`${question} for key '${path}': `);
      if (!answer) break;
      const key = unlockWith(answer, file);
      if (key) return key;
    }
    return undefined;
  }
}

function unlockWith(passphrase: string, { text, unlocked }: KeyFile): ParsedKey | undefined {
  if (!unlocked.has(passphrase)) {
    const key = ssh2.utils.parseKey(text, passphrase);
    unlocked.set(passphrase, key instanceof Error ? undefined : key);
  }
  return unlocked.get(passphrase);
}

function parseKeyFile(text: string, path: string, stats: Stats): KeyFile {
  const exposed = text.includes('PRIVATE KEY') && stats.uid === process.getuid?.() && stats.mode & 0o077;
  if (exposed) throw new NeedsSystemSsh(`others may read ${path}`);
  return parseKeyText(text);
}

function parseKeyText(text: string): KeyFile {
  const key = ssh2.utils.parseKey(text);
  if (!(key instanceof Error)) return { text, key, locked: false, unlocked: new Map() };
  return { text, key: undefined, locked: /no passphrase given/.test(key.message), unlocked: new Map() };
}
