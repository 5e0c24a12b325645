import { sh } from '../../../host/script.js';

/** Any public address would do: `ip route get` only consults the routing table, and sends nothing. */
const FAR_AWAY = { 4: '8.8.8.8', 6: '2404:6800:400a:800::1012' };

// iproute2 answers all questions in one process. BusyBox's ip has no batch mode. A host may have no route, and no IPv6,
// so only a failure to list the addresses counts.
export const IP_SCRIPT = sh`! has ip || ip -o -force -batch - <<END || {
addr show
route show table all type local
route get ${FAR_AWAY[4]}
route get ${FAR_AWAY[6]}
END
  if ip -V >/dev/null; then ip -o addr show >/dev/null; else
    ip -4 route show table local; ip -6 route show table local
    ip -4 route get ${FAR_AWAY[4]}; ip -6 route get ${FAR_AWAY[6]}; ip -o addr show
  fi; }`;

export interface Ipv4Address {
  readonly device: string;
  /** The device's name, or an alias such as `eth0:1`. */
  readonly label: string;
  readonly fields: Readonly<Record<'address' | 'broadcast' | 'netmask' | 'network' | 'prefix', string>>;
}

export interface Ipv6Address {
  readonly device: string;
  readonly fields: Readonly<Record<'address' | 'prefix' | 'scope', string>>;
}

export type Route = Readonly<Record<'gateway' | 'interface' | 'address', string | undefined>>;

export function ipv4Addresses(output: string): Ipv4Address[] {
  const found = output.matchAll(/^\d+: (\S+)\s+inet ([\d.]+)(?: peer [\d.]+)?(?:\/(\d+))? (.*?)(\S+)\\/gm);
  return [...found].map(([, device = '', address = '', prefix = '32', rest = '', label = '']) => {
    const mask = [0, 8, 16, 24].map((before) => (0xff00 >> Math.min(8, Math.max(0, Number(prefix) - before))) & 0xff);
    const network = address.split('.').map((octet, index) => Number(octet) & (mask[index] ?? 0));
    const broadcast = after('brd', rest) ?? '';
    return {
      device,
      label,
      fields: { address, broadcast, netmask: mask.join('.'), network: network.join('.'), prefix },
    };
  });
}

export function ipv6Addresses(output: string): Ipv6Address[] {
  const found = output.matchAll(/^\d+: (\S+)\s+inet6 ([\da-f:.]+)(?: peer [\da-f:.]+)?\/(\d+) .*?scope (\S+)/gm);
  return [...found].map(([, device = '', address = '', prefix = '', scope = '']) => ({
    device,
    fields: { address, prefix, scope },
  }));
}

export function defaultRoute(output: string, version: 4 | 6): Route | undefined {
  const line = output.split('\n').find((candidate) => candidate.startsWith(`${FAR_AWAY[version]} `));
  if (line === undefined) return undefined;
  return { gateway: after('via', line), interface: after('dev', line), address: after('src', line) };
}

export function localDestinations(output: string): string[] {
  return [...new Set(output.match(/(?<=^local )\S+/gm))];
}

function after(keyword: string, line: string): string | undefined {
  return new RegExp(`(?:^| )${keyword} (\\S+)`).exec(line)?.[1];
}
