import type { Settings } from '../config/settings.js';
import { attemptOr } from '../errors/attempt.js';
import type { Dict, Value } from '../values/value.js';
import { computations } from './layers.js';

/** How a task reaches its machine. */
export interface Connecting {
  readonly settings: Settings;
  /** The inventory's name for that machine. */
  readonly machineName: string;
  readonly keywords: { text(name: string): string | undefined; number(name: string): number | undefined };
  /** A variable of that machine, if it has been set. */
  machineVariable(name: string): Value | undefined;
  /** Under `delegate_to`, the delegate's variables by its name. */
  delegatedVariables(): Dict | undefined;
}

type Fallback = (task: Connecting) => string | number | boolean | undefined;

/** Both spellings of a connection variable give whichever is set, and else what the keywords and settings say. */
function mirror(part: string, fallback: Fallback): (task: Connecting) => Value | undefined {
  return (task) =>
    attemptOr(undefined, () => {
      const set = task.machineVariable(`ansible_ssh_${part}`) ?? task.machineVariable(`ansible_${part}`);
      const value = set ?? fallback(task);
      return typeof value === 'number' ? BigInt(Math.trunc(value)) : value;
    });
}

const host = mirror('host', ({ machineName }) => machineName);
const user = mirror('user', ({ keywords, settings }) => keywords.text('remote_user') ?? settings.remoteUser);
const port = mirror('port', ({ keywords, settings }) => keywords.number('port') ?? settings.remotePort);
const timeout = mirror('timeout', ({ settings }) => settings.timeout);
const pipelining = mirror('pipelining', () => false);
const keyFile = mirror('private_key_file', ({ settings }) => settings.privateKeyFile);

/** Variables that tell a task how its machine is reached, where nobody has set them. */
export const CONNECTION_VARIABLES = computations<Connecting>({
  ansible_connection: mirror(
    'connection',
    ({ keywords, settings }) => keywords.text('connection') ?? settings.transport,
  ),
  ansible_delegated_vars: (task) => task.delegatedVariables(),
  ansible_module_compression: () => 'ZIP_DEFLATED',
  ansible_pipelining: pipelining,
  ansible_ssh_pipelining: pipelining,
  ansible_shell_executable: ({ settings }) => settings.executable,
  ansible_host: host,
  ansible_ssh_host: host,
  ansible_user: user,
  ansible_ssh_user: user,
  ansible_port: port,
  ansible_ssh_port: port,
  ansible_timeout: timeout,
  ansible_ssh_timeout: timeout,
  ansible_private_key_file: keyFile,
  ansible_ssh_private_key_file: keyFile,
});
