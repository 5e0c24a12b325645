import { connect } from 'node:net';
import type { HostReader } from '../../host/access.js';
import { succeeded } from '../../host/command-result.js';
import { sh, type Script } from '../../host/script.js';
import { ModuleFailure } from '../module.js';

export interface Probe {
  readonly host: string;
  readonly port: number;
  readonly connectSeconds: number;
  /** Whether to read what the server says first: not at all, its first words, or all for this many seconds. */
  readonly listen: 'no' | 'briefly' | number;
}

const NO_CLIENT = 120;

/** Connects from the host. Gives what the server said, or `undefined` if the port is closed. */
export async function probeFromHost(probe: Probe, reader: HostReader): Promise<string | undefined> {
  const { host, port, connectSeconds, listen } = probe;
  if (host.startsWith('-')) throw new ModuleFailure(`"${host}" is not the name of a host`);
  const seconds = connectSeconds + (typeof listen === 'number' ? listen : 0);
  const read = { no: ':', briefly: 'exec dd bs=4096 count=1' }[listen] ?? `exec timeout ${listen} cat`;
  const result = await reader.query(sh`
    timeout 9 true || exit
    if command -v bash >/dev/null; then
      timeout ${seconds} bash -c ${`exec <"/dev/tcp/$1/$2" && printf + && ${read}`} bash ${host} ${port}
    elif ! command -v nc >/dev/null; then exit ${NO_CLIENT}
    elif [ ${listen} = no ]; then ${knock(probe)} >/dev/null && printf +
    else
      said=$(sleep ${typeof listen === 'number' ? listen : 1} | timeout ${seconds} nc -w ${connectSeconds} ${host} ${port})
      [ -z "$said" ] || printf '+%s\n' "$said"
    fi
    exit 0`);
  const { code, stdout } = result;
  if (code === NO_CLIENT) throw new ModuleFailure('waiting for a port needs "bash" or "nc", and the host has neither');
  succeeded(result, `trying port ${port}`);
  return stdout.length > 0 ? stdout.subarray(1).toString() : undefined;
}

/** BusyBox's smaller `nc` has no `-z`. It gives up with 1, and otherwise stays until the server or `timeout` ends it. */
function knock({ host, port, connectSeconds }: Probe): Script {
  return sh`
    if nc -h 2>&1 | grep -q -e '-z'; then nc -z -w ${connectSeconds} ${host} ${port}
    else timeout ${connectSeconds + 1} nc -w ${connectSeconds} ${host} ${port}; case $? in 0 | 124 | 143) ;; *) false ;; esac
    fi`;
}

/** The same from this process, since a controller may be a Mac, which has no `timeout`. */
export function probeFromHere({ host, port, connectSeconds, listen }: Probe): Promise<string | undefined> {
  return new Promise((resolve) => {
    let said: string | undefined;
    const socket = connect({ host, port }).setEncoding('utf8');
    let timer = setTimeout(() => socket.destroy(), connectSeconds * 1000);
    socket.on('connect', () => {
      said = '';
      if (listen === 'no') socket.destroy();
      if (typeof listen !== 'number') return;
      clearTimeout(timer);
      timer = setTimeout(() => socket.destroy(), listen * 1000);
    });
    socket.on('data', (text: string) => {
      said += text;
      if (listen === 'briefly') socket.destroy();
    });
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      clearTimeout(timer);
      resolve(said);
    });
  });
}
