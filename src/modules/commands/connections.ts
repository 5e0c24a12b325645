import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import type { HostReader } from '../../host/access.js';
import { stdoutText, succeeded } from '../../host/command-result.js';
import { sh } from '../../host/script.js';
import { ModuleFailure } from '../module.js';

/** In the order of the numbers that Linux gives them, from 1. */
export const TCP_STATES =
  'ESTABLISHED SYN_SENT SYN_RECV FIN_WAIT1 FIN_WAIT2 TIME_WAIT CLOSE CLOSE_WAIT LAST_ACK LISTEN CLOSING'.split(' ');

export interface Connection {
  readonly localAddress: string;
  readonly localPort: number;
  readonly remoteAddress: string;
  readonly state: string;
}

export async function tcpConnections(reader: HostReader): Promise<Connection[]> {
  const listing = await reader.query(sh`cat /proc/net/tcp && { [ ! -e /proc/net/tcp6 ] || cat /proc/net/tcp6; }`);
  const lines = stdoutText(succeeded(listing, 'listing the TCP connections')).matchAll(
    /^ *\d+: (\w+):(\w+) (\w+):\w+ (\w+)/gm,
  );
  return Array.from(lines, ([, local = '', port = '', remote = '', state = '']) => ({
    localAddress: addressIn(local),
    localPort: parseInt(port, 16),
    remoteAddress: addressIn(remote),
    state: TCP_STATES[parseInt(state, 16) - 1] ?? state,
  }));
}

/** The addresses of a name as the host resolves it, written as `Connection` has them. */
export async function addressesOf(name: string, reader: HostReader): Promise<string[]> {
  if (isIP(name)) return [ipaddr.process(name).toString()];
  const listing = stdoutText(await reader.query(['getent', 'ahosts', '--', name]));
  const found = listing
    .split('\n')
    .map((line) => line.split(/\s/)[0] ?? '')
    .filter((word) => isIP(word));
  if (found.length === 0) throw new ModuleFailure(`the host cannot resolve the name "${name}"`);
  return found.map((address) => ipaddr.process(address).toString());
}

/** The kernel prints an address as 32-bit words in the machine's byte order, which is taken as little-endian. */
function addressIn(hexadecimal: string): string {
  return ipaddr.process(ipaddr.fromByteArray([...Buffer.from(hexadecimal, 'hex').swap32()]).toString()).toString();
}
