import { posix } from 'node:path';
import type { HostWriter } from '../../../host/access.js';
import { record, recordOutput } from '../../../host/files/records.js';
import { removeOnExit, runSteps, step } from '../../../host/files/steps.js';
import { sh, type Script } from '../../../host/script.js';
import type { Fields } from '../../../values/value.js';
import { ModuleFailure } from '../../module.js';
import { option, recordAnswer } from '../../system/programs.js';
import type { UserEntry } from '../database.js';
import type { UserArguments } from './arguments.js';

export interface KeyState {
  /** Either half is there. */
  readonly exists: boolean;
  readonly fingerprint: string | undefined;
  readonly publicKey: string | undefined;
}

/** Prints the records that `parseKey` reads. The shell's `$home` is the user's. */
export function inspectKey(args: UserArguments): Script {
  const file = keyFile(args);
  return sh`key=${file.startsWith('/') ? file : sh`"$home"/${file}`}
if [ -e "$key" ] || [ -e "$key.pub" ]; then ${record('key')}; fi
[ ! -f "$key" ] || { ${recordOutput('fingerprint', sh`ssh-keygen -l -f "$key" 2>&1`)}; }
[ ! -f "$key.pub" ] || { ${recordAnswer('public', sh`cat "$key.pub"`)}; }`;
}

export function parseKey(found: ReadonlyMap<string, string>): KeyState {
  return {
    exists: found.has('key'),
    fingerprint: found.get('fingerprint')?.trim(),
    publicKey: found.get('public')?.trim(),
  };
}

export function keyFields(args: UserArguments, entry: UserEntry, { fingerprint, publicKey }: KeyState): Fields {
  const path = keyPath(args, entry);
  return {
    ssh_key_file: path,
    ssh_fingerprint: fingerprint ?? '',
    ssh_public_key: publicKey ?? null,
  };
}

/** Makes the pair in a closed folder, so that nothing is written through a link that the user has laid. */
export async function generateKey(
  writer: HostWriter,
  args: UserArguments,
  entry: UserEntry,
  homeExists: boolean,
): Promise<void> {
  const { name, ssh_key_passphrase: passphrase = '', ssh_key_comment: comment } = args;
  if (!homeExists && !keyFile(args).startsWith('/')) {
    throw new ModuleFailure(`User ${name} home directory does not exist`, { name, rc: 1n });
  }
  const path = keyPath(args, entry);
  const folder = posix.dirname(path);
  const owner = `${entry.uid}:${entry.gid}`;
  const kind = ['-t', args.ssh_key_type, ...option('-b', args.ssh_key_bits > 0 ? args.ssh_key_bits : undefined)];
  const label = comment ?? sh`"ansible-generated on $(uname -n)"`;
  // With no terminal, ssh-keygen reads the passphrase twice from its input.
  const generation = sh`SSH_ASKPASS_REQUIRE=never DISPLAY= ssh-keygen -q ${kind} -C ${label} ${passphrase === '' ? ['-N', ''] : []} -f "$t/key" >/dev/null`;
  await runSteps(
    writer,
    [
      step(sh`command -v ssh-keygen >/dev/null`, 'Failed to find required executable "ssh-keygen" on the host'),
      step(
        sh`[ -d ${folder} ] || { mkdir -m 700 ${folder} && chown -h ${owner} ${folder}; }`,
        `Failed to create ${folder}`,
      ),
      step(sh`t=$(mktemp -d)`, 'cannot make a temporary folder'),
      removeOnExit(sh`"$t"`),
      step(generation, 'ssh-keygen failed'),
      step(sh`chown ${owner} "$t/key" "$t/key.pub" && rm -f ${path} ${path}.pub`, `cannot replace ${path}`),
      step(sh`mv "$t/key" ${path} && mv "$t/key.pub" ${path}.pub`, `cannot write ${path}`),
    ],
    { stdin: `${passphrase}\n${passphrase}\n` },
  );
}

function keyFile({ ssh_key_file, ssh_key_type }: UserArguments): string {
  return ssh_key_file ?? `.ssh/id_${ssh_key_type}`;
}

function keyPath(args: UserArguments, { home }: UserEntry): string {
  const file = keyFile(args);
  return file.startsWith('/') ? file : posix.join(home, file);
}
