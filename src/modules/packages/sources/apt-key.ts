import type { HostReader, HostWriter } from '../../../host/access.js';
import { operand } from '../../../host/files/paths.js';
import { succeeded } from '../../../host/command-result.js';
import { rule } from '../../argument-rules.js';
import { arg, type ArgumentsOf } from '../../arguments.js';
import { defineModule, ModuleFailure, type Change } from '../../module.js';
import { downloadBytes } from '../../network/download.js';
import { firstKeyId, trustedKeyIds } from './keyrings.js';

const ARGUMENTS = {
  id: arg.string().optional(),
  data: arg.string().optional(),
  file: arg.path().optional(),
  url: arg.string().optional(),
  keyserver: arg.string().optional(),
  keyring: arg.path().optional(),
  validate_certs: arg.boolean().default(true),
  state: arg.oneOf('absent', 'present').default('present'),
};
type KeyArguments = ArgumentsOf<typeof ARGUMENTS>;

interface Key {
  /** In upper case: 8, 16 or more hexadecimal digits. */
  readonly id: string;
  /** Its bytes, if they had to be fetched to learn the id. */
  readonly content?: Buffer | undefined;
}

export const aptKey = defineModule({
  name: 'ansible.builtin.apt_key',
  args: ARGUMENTS,
  rules: [rule.exclusive('data', 'file', 'keyserver', 'url')],

  async inspect(args, reader) {
    const [key, trusted] = await Promise.all([identify(reader, args), trustedKeyIds(reader, args.keyring)]);
    return { key, trusted };
  },

  plan(args, { key, trusted }, { reapply }) {
    const before = asLongAs(key, trusted);
    const fp = key.id.slice(-16);
    const result = { id: args.id ?? key.id, key_id: key.id, short_id: key.id.slice(-8), fp, before };
    const wanted = args.state === 'present';
    const hasSource = Boolean(args.data || args.file || args.url || args.keyserver);
    if (before.includes(fp) === wanted && !(reapply && wanted && hasSource)) return { result, changes: [] };
    if (wanted && !hasSource)
      throw new ModuleFailure(`the key ${key.id} is missing, and no data, file, url or keyserver is given`);

    const change: Change = {
      summary: `${wanted ? 'trust' : 'stop trusting'} the key ${key.id}`,
      diff: { before: wanted ? '' : `${key.id}\n`, after: wanted ? `${key.id}\n` : '' },
      async apply(writer) {
        await (wanted ? add(writer, key, args) : runAptKey(writer, args, ['del', key.id.slice(-8)]));
        const after = asLongAs(key, await trustedKeyIds(writer, args.keyring));
        if (after.includes(fp) === wanted) return { after };
        const lapse = wanted ? 'failed to add the key' : 'the key was not removed';
        const advice = 'check that the id is correct and *not* a subkey';
        throw new ModuleFailure(`apt-key did not return an error, but ${lapse} (${advice})`, { ...result, after });
      },
    };
    return { result, changes: [change] };
  },
});

async function identify(reader: HostReader, args: KeyArguments): Promise<Key> {
  const { id, file, keyserver } = args;
  if (id) {
    const digits = /^(?:0X)?([\dA-F]{8}|[\dA-F]{16,})$/.exec(id.toUpperCase())?.[1];
    if (digits === undefined) throw new ModuleFailure('Invalid key_id', { id });
    return { id: digits };
  }
  if (keyserver) throw new ModuleFailure('Missing key_id, required with keyserver.');
  const content = await contentOf(reader, args);
  const source = content ?? (file ? { file } : undefined);
  if (source === undefined) throw new ModuleFailure('Invalid key_id', { id: null });
  const found = await firstKeyId(reader, source);
  if (found === undefined) throw new ModuleFailure(`Unable to extract key from '${file ?? 'inline data'}'`);
  return { id: found, content };
}

async function contentOf(reader: HostReader, { url, data, validate_certs }: KeyArguments): Promise<Buffer | undefined> {
  if (url) return downloadBytes(reader, url, { validateCerts: validate_certs });
  return data ? Buffer.from(data) : undefined;
}

function asLongAs(key: Key, ids: readonly string[]): string[] {
  return ids.map((id) => id.slice(-key.id.length));
}

async function add(writer: HostWriter, key: Key, args: KeyArguments): Promise<void> {
  const { file, keyserver } = args;
  if (keyserver) return runAptKey(writer, args, ['adv', '--no-tty', `--keyserver=${keyserver}`, '--recv-keys', key.id]);
  if (file) return runAptKey(writer, args, ['add', operand(file)]);
  return runAptKey(writer, args, ['add', '-'], key.content ?? (await contentOf(writer, args)));
}

async function runAptKey(
  writer: HostWriter,
  { keyring }: KeyArguments,
  words: string[],
  stdin?: Buffer,
): Promise<void> {
  const command = ['apt-key', ...(keyring ? ['--keyring', operand(keyring)] : []), ...words];
  succeeded(await writer.run(command, { stdin }), `apt-key ${words[0]}`);
}
