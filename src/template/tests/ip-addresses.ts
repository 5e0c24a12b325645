import { itemsOf } from '../../values/iterate.js';
import { toText } from '../../values/print.js';
import type { Value } from '../../values/value.js';
import { Network } from '../network/network.js';
import { IPV4_MAPPED, isGlobal, LOOPBACK, MULTICAST, SIX_TO_FOUR } from '../network/ranges.js';
import { inCollection } from '../plugin-table.js';
import type { TestBody, TestTable } from './table.js';

const MAC_ADDRESS = /^(?:[\da-f]{2}([:-])(?:[\da-f]{2}\1){4}[\da-f]{2}|(?:[\da-f]{4}\.){2}[\da-f]{4}|[\da-f]{12})$/i;
const RESERVED = '240.0.0.0/4 ::/3 4000::/2 8000::/2 c000::/3 e000::/4 f000::/5 f800::/6 fe00::/9';
/** Neither private nor public. */
const CARRIER_GRADE_NAT = '100.64.0.0/10';

export const ipAddressTests: TestTable = inCollection<TestBody>('ansible.utils', {
  ip: (input) => networkOf(input) !== undefined,
  ipv4: (input) => networkOf(input)?.version === 4,
  ipv6: (input) => networkOf(input)?.version === 6,
  ip_address: ofAddress(() => true),
  ipv4_address: ofAddress((host) => host.version === 4),
  ipv6_address: ofAddress((host) => host.version === 6),
  ipv4_netmask: ofAddress((host) => host.version === 4 && /^1*0*$/.test(binary(host))),
  ipv4_hostmask: ofAddress((host) => host.version === 4 && /^0+1+$/.test(binary(host))),
  ipv6_ipv4_mapped: ofAddress((host) => host.isIn(IPV4_MAPPED)),
  ipv6_sixtofour: ofAddress((host) => host.isIn(SIX_TO_FOUR)),
  ipv6_teredo: ofAddress((host) => host.isIn('2001::/32')),
  loopback: ofUnmapped((host) => host.isIn(LOOPBACK)),
  multicast: ofUnmapped((host) => host.isIn(MULTICAST)),
  reserved: ofUnmapped((host) => host.isIn(RESERVED)),
  unspecified: ofAddress((host) => host.address === 0n),
  private: ofUnmapped((host) => !isGlobal(host) && !host.isIn(CARRIER_GRADE_NAT)),
  public: ofUnmapped(isGlobal),
  mac: (input) => MAC_ADDRESS.test(toText(input)),
  in_network: (input, args) => isWithin(input, args.value('network')),
  subnet_of: (input, args) => isWithin(input, args.value('network_b')),
  supernet_of: (input, args) => isWithin(args.value('network_b'), input),
  in_any_network: (input, args) => itemsOf(args.value('networks')).some((network) => isWithin(input, network)),
  in_one_network: (input, args) =>
    itemsOf(args.value('networks')).filter((network) => isWithin(input, network)).length === 1,
});

/** These tests, unlike the filters, refuse a network whose host bits are set. */
function networkOf(value: Value): Network | undefined {
  const net = typeof value === 'string' ? Network.parse(value) : undefined;
  return net && net.address === net.first ? net : undefined;
}

function ofAddress(holds: (host: Network) => boolean): TestBody {
  return (input) => {
    const host = toText(input).includes('/') ? undefined : networkOf(input);
    return host !== undefined && holds(host);
  };
}

/** An IPv4 address in IPv6 form is judged as the IPv4 one. */
function ofUnmapped(holds: (host: Network) => boolean): TestBody {
  return ofAddress((host) => holds(host.isIn(IPV4_MAPPED) ? new Network(4, host.address & 0xffffffffn) : host));
}

function binary({ address }: Network): string {
  return address.toString(2).padStart(32, '0');
}

function isWithin(member: Value, container: Value): boolean {
  const inner = networkOf(member);
  return inner !== undefined && (networkOf(container)?.contains(inner) ?? false);
}
