import { spawn } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** What every process that calls podman needs in its environment, the product included. */
export const PODMAN_ENV = { CONTAINERS_CONF: fileURLToPath(new URL('containers.conf', import.meta.url)) };

const DEBIAN_PACKAGE_OF = {
  podman: 'podman',
  runc: 'runc',
  debootstrap: 'debootstrap',
  ip: 'iproute2',
  nsenter: 'util-linux',
  flock: 'util-linux',
  'ssh-keygen': 'openssh-client',
};

/** Throws an error that names all that this machine lacks for running containers. */
export function requireLab(): void {
  const lacks = Object.entries(DEBIAN_PACKAGE_OF)
    .filter(([program]) => !isInstalled(program))
    .map(([program, debianPackage]) => `${program} (Debian package ${debianPackage})`);
  if (process.getuid?.() !== 0) lacks.unshift('root');
  if (process.platform !== 'linux') lacks.unshift('Linux');
  if (lacks.length > 0) throw new Error(`The system tests need: ${lacks.join(', ')}`);
}

/** Runs a program to its end, whatever its exit code. */
export async function attempt(argv: readonly string[], stdin: string | Buffer = ''): Promise<Finished> {
  const [program = '', ...args] = argv;
  const child = spawn(program, args, { env: { ...process.env, ...PODMAN_ENV } });
  const exited = new Promise<number | null>((resolve, reject) => child.on('close', resolve).on('error', reject));
  // A program may exit without reading its input.
  child.stdin.on('error', () => {}).end(stdin);
  const [code, stdout, stderr] = await Promise.all([exited, text(child.stdout), text(child.stderr)]);
  return { code, stdout, stderr };
}

/** Runs a program that must succeed, and gives its output. */
export async function output(argv: readonly string[], stdin?: string | Buffer): Promise<string> {
  const { code, stdout, stderr } = await attempt(argv, stdin);
  if (code !== 0) throw new Error(`${argv.join(' ')} exited with ${code}\n${stdout.slice(-2000)}${stderr}`);
  return stdout;
}

export function isInstalled(program: string): boolean {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => {
    try {
      accessSync(join(folder, program), constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}
