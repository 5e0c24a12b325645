import { attemptOr } from '../../errors/attempt.js';
import type { Settings } from '../../config/settings.js';
import type { Variables } from '../../template/contract.js';
import type { RawValue } from '../../values/raw-value.js';
import type { Value } from '../../values/value.js';
import { computations } from '../../vars/layers.js';
import type { Keywords } from '../keywords.js';

interface Connecting {
  readonly batch: { readonly run: { readonly settings: Settings } };
  readonly keywords: Keywords;
  readonly machineName: string;
  machineVariable(name: string): Value | undefined;
}

type Fallback = (view: Connecting, settings: Settings) => string | number | undefined;

/** Both spellings of a connection variable give whichever is set, and else what the keywords and settings say. */
function mirror(part: string, fallback: Fallback): (view: Connecting) => Value | undefined {
  return (view) =>
    attemptOr(undefined, () => {
      const set = view.machineVariable(`ansible_ssh_${part}`) ?? view.machineVariable(`ansible_${part}`);
      const value = set ?? fallback(view, view.batch.run.settings);
      return typeof value === 'number' ? BigInt(Math.trunc(value)) : value;
    });
}

const host = mirror('host', ({ machineName }) => machineName);
const user = mirror('user', ({ keywords }, settings) => keywords.text('remote_user') ?? settings.remoteUser);
const port = mirror('port', ({ keywords }, settings) => keywords.number('port') ?? settings.remotePort);
const timeout = mirror('timeout', (_, settings) => settings.timeout);
const keyFile = mirror('private_key_file', (_, settings) => settings.privateKeyFile);

/** Variables that tell a task how its machine is reached, where nobody has set them. */
export const CONNECTION_VARIABLES = computations<Connecting>({
  ansible_connection: mirror(
    'connection',
    ({ keywords }, settings) => keywords.text('connection') ?? settings.transport,
  ),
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

export function withConnectionVariables(
  variables: Variables,
  fallback: (name: string) => RawValue | undefined,
): Variables {
  return {
    get(name) {
      const value = variables.get(name);
      return value === undefined ? fallback(name) : value;
    },
    names: () => variables.names(),
  };
}
