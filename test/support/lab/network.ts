import { randomBytes } from 'node:crypto';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { output, requireLab } from './programs.js';

/** A network namespace with nothing but loopback, shared by some containers and the controller that logs in to them. */
export interface Network {
  readonly name: string;
  readonly path: string;
  /** Where the controller finds the containers in it. */
  readonly address: string;
  /** Put before a command to run it in the namespace. */
  readonly prefix: readonly string[];
  readonly keyFile: string;
  readonly publicKey: string;
  /** Holds the key of each container that was started in the namespace. */
  readonly knownHostsFile: string;
  remove(): Promise<void>;
}

export function uniqueName(): string {
  return `conn3x-${process.pid}-${randomBytes(3).toString('hex')}`;
}

export async function createNetwork(): Promise<Network> {
  requireLab();
  const name = uniqueName();
  const folder = await mkdtemp(join(tmpdir(), `${name}-`));
  const [keyFile, knownHostsFile] = [join(folder, 'key'), join(folder, 'known_hosts')];
  await output(['ssh-keygen', '-q', '-t', 'ed25519', '-N', '', '-C', name, '-f', keyFile]);
  await writeFile(knownHostsFile, '');
  const namespace = await createNamespace(name);
  return {
    ...namespace,
    address: '127.0.0.1',
    keyFile,
    publicKey: (await readFile(`${keyFile}.pub`, 'utf8')).trim(),
    knownHostsFile,
    async remove() {
      await namespace.remove();
      await rm(folder, { recursive: true });
    },
  };
}

export async function createNamespace(name = uniqueName()) {
  await output(['ip', 'netns', 'add', name]);
  await output(['ip', '-n', name, 'link', 'set', 'lo', 'up']);
  const path = `/run/netns/${name}`;
  const remove = async () => void (await output(['ip', 'netns', 'delete', name]));
  return { name, path, prefix: ['nsenter', `--net=${path}`], remove };
}
