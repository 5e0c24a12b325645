import { spawnSync } from 'node:child_process';
import { UserError } from '../../errors/user-error.js';
import type { Engine } from '../containers/engine.js';
import type { Instance } from '../containers/fleet.js';

const BEST_SHELL = 'command -v bash >/dev/null && exec bash; exec sh';

/** Opens a shell in a container, and gives its exit code. */
export function login(engine: Engine, instances: readonly Instance[], host: string | undefined): number {
  const [instance, ...others] = instances.filter((candidate) => host === undefined || candidate.host === host);
  if (instance === undefined || others.length > 0) {
    throw new UserError(`name a container with --host: ${instances.map((candidate) => candidate.host).join(', ')}`);
  }
  const words = [
    'exec',
    '--interactive',
    ...(process.stdin.isTTY ? ['--tty'] : []),
    instance.container,
    'sh',
    '-c',
    BEST_SHELL,
  ];
  return spawnSync(engine.name, words, { stdio: 'inherit' }).status ?? 1;
}
