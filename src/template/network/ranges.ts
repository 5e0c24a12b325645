import type { Network } from './network.js';

export const LOOPBACK = '127.0.0.0/8 ::1';
export const MULTICAST = '224.0.0.0/4 ff00::/8';
export const LINK_LOCAL = '169.254.0.0/16 fe80::/10';
export const IPV4_MAPPED = '::ffff:0:0/96';
export const SIX_TO_FOUR = '2002::/16';

// From IANA's registries of special-purpose addresses.
const NOT_GLOBAL = [
  '0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24',
  '192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 240.0.0.0/4',
  ':: ::1 ::ffff:0:0/96 64:ff9b:1::/48 100::/64 2001::/23 2001:db8::/32 2002::/16 fc00::/7 fe80::/10',
].join(' ');
const GLOBAL_AFTER_ALL =
  '192.0.0.9 192.0.0.10 2001:1::1 2001:1::2 2001:3::/32 2001:4:112::/48 2001:20::/28 2001:30::/28';

/** Whether the address, whatever its prefix, can be reached from the Internet. */
export function isGlobal(network: Network): boolean {
  const host = network.withPrefix(network.bits);
  return !host.isIn(NOT_GLOBAL) || host.isIn(GLOBAL_AFTER_ALL);
}
