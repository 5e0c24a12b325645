import { UserError } from '../../errors/user-error.js';
import type { Value } from '../../values/value.js';
import { bitsOf, Network, prefixOfMask, type IpVersion } from './network.js';
import { IPV4_MAPPED, isGlobal, LINK_LOCAL, LOOPBACK, MULTICAST, SIX_TO_FOUR } from './ranges.js';

/** What the `ipaddr` family was given. */
export interface Subject {
  readonly net: Network;
  readonly hasPrefix: boolean;
  /** What a query answers if it only checks: the text as written, or a number as an address with its prefix. */
  readonly written: string;
}

/** An address or a network, as text or as a number. */
export function readSubject(value: Value, version?: IpVersion): Subject | undefined {
  if ((typeof value !== 'string' && typeof value !== 'bigint') || value === 0n) return undefined;
  const text = String(value);
  const hasPrefix = text.includes('/');
  const numeric = fromNumber(text, version);
  const net = numeric ?? Network.parse(text);
  if (!net || (version !== undefined && net.version !== version)) return undefined;
  return { net, hasPrefix, written: numeric ? String(net) : text };
}

/** Answers by name, the address at an index, or the subject if it lies in a network. */
export function answerQuery(subject: Subject, query: string): Value {
  const { net, hasPrefix, written } = subject;
  if (query === '') return hasPrefix ? String(net) : net.format();
  const named = QUERIES.get(query);
  if (named) return named(subject);
  if (/^-?\d+$/.test(query)) {
    if (net.size === 1n) return hasPrefix ? String(net) : net.format();
    const address = nthAddress(net, BigInt(query));
    return address === undefined ? false : String(net.at(address));
  }
  const container = Network.parse(query);
  if (!container) throw new UserError(`unknown query '${query}'`);
  return container.contains(net) ? written : null;
}

/** A negative index counts from the end. */
export function nthAddress(net: Network, index: bigint): bigint | undefined {
  if (index >= net.size || index < -net.size) return undefined;
  return index < 0n ? net.last + 1n + index : net.first + index;
}

export function usableAfter(net: Network, steps: bigint): string | null {
  const [first, last] = net.usable;
  const address = net.address + steps;
  return net.size > 1n && address >= first && address <= last ? net.format(address) : null;
}

function fromNumber(text: string, wanted: IpVersion | undefined): Network | undefined {
  const [, digits, prefix] = /^(\d+)(?:\/(\d+))?$/.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const fits = (version: IpVersion): boolean =>
    BigInt(digits) >> BigInt(bitsOf(version)) === 0n && Number(prefix ?? 0) <= bitsOf(version);
  const version = (wanted ? [wanted] : ([4, 6] as const)).find(fits);
  return version && new Network(version, BigInt(digits), prefix === undefined ? undefined : Number(prefix));
}

type Query = (subject: Subject) => Value;

const QUERIES: ReadonlyMap<string, Query> = new Map(
  Object.entries<Query>({
    'address ip': ({ net }) => (isHost(net) || net.version === 6 ? net.format() : null),
    'address/prefix host/prefix gateway gw hostnet router': ({ net }) =>
      net.size <= 2n || (net.address !== net.first && net.address !== net.last) ? String(net) : false,
    host: ({ net }) => (isHost(net) ? String(net) : null),
    'ip/prefix': ({ net }) => (net.size > 1n && isHost(net) ? String(net) : null),
    ip_netmask: ({ net }) => (net.size > 1n && isHost(net) ? `${net.format()} ${net.format(net.netmask)}` : null),
    cidr: ({ net }) => String(net),
    net: ({ net }) => (namesNetwork(net) ? String(net) : null),
    type: ({ net }) => (namesNetwork(net) ? 'network' : 'address'),
    'network network_id': ({ net }) => net.format(net.first),
    'subnet network/prefix': ({ net }) => String(net.subnet),
    network_netmask: ({ net }) => `${net.format(net.first)} ${net.format(net.netmask)}`,
    network_wildcard: ({ net }) => `${net.format(net.first)} ${net.format(net.hostmask)}`,
    netmask: ({ net }) => net.format(net.netmask),
    'hostmask wildcard': ({ net }) => net.format(net.hostmask),
    broadcast: ({ net }) => (net.size > 2n ? net.format(net.last) : null),
    prefix: ({ net }) => BigInt(net.prefix),
    version: ({ net }) => BigInt(net.version),
    size: ({ net }) => net.size,
    size_usable: ({ net }) => (net.size === 1n ? 0n : net.usable[1] - net.usable[0] + 1n),
    first_usable: ofNetwork((net) => net.format(net.usable[0])),
    last_usable: ofNetwork((net) => net.format(net.usable[1])),
    range_usable: ofNetwork((net) => net.usable.map((address) => net.format(address)).join('-')),
    next_usable: ofNetwork((net) => usableAfter(net, 1n)),
    previous_usable: ofNetwork((net) => usableAfter(net, -1n)),
    peer,
    bool: () => true,
    int: ({ net, hasPrefix }) => (hasPrefix ? `${net.address}/${net.prefix}` : net.address),
    revdns: ({ net }) => reverseName(net),
    wrap: ({ net, hasPrefix, written }) =>
      net.version === 4 ? written : `[${net.format()}]${hasPrefix ? `/${net.prefix}` : ''}`,
    'ipv4 v4': ({ net, written }) => (net.version === 4 ? written : embeddedIpv4(net)),
    'ipv6 v6': ({ net, written }) =>
      net.version === 6 ? written : String(new Network(6, (0xffffn << 32n) | net.address, net.prefix + 96)),
    '6to4': sixToFour,
    'loopback lo': keepIf((host) => host.isIn(LOOPBACK)),
    'link-local': keepIf((host) => host.isIn(LINK_LOCAL)),
    multicast: keepIf((host) => host.isIn(MULTICAST)),
    unicast: keepIf((host) => !host.isIn(MULTICAST)),
    private: keepIf((host) => !isGlobal(host)),
    public: keepIf(isPublic),
  }).flatMap(([names, query]) => names.split(' ').map((name): [string, Query] => [name, query])),
);

function isHost(net: Network): boolean {
  return net.size <= 2n || net.address !== net.first;
}

function namesNetwork(net: Network): boolean {
  return net.size > 1n && net.address === net.first;
}

function isPublic(host: Network): boolean {
  return isGlobal(host) && !host.isIn(MULTICAST) && prefixOfMask(host, host.version) === undefined;
}

function keepIf(holds: (host: Network) => boolean): Query {
  return ({ net, written }) => (holds(net.withPrefix(net.bits)) ? written : null);
}

function ofNetwork(answer: (net: Network) => Value): Query {
  return ({ net, hasPrefix }) => {
    if (!hasPrefix) throw new UserError(`${net.format()} is not a network: it has no prefix`);
    return net.size > 1n ? answer(net) : null;
  };
}

function peer({ net }: Subject): Value {
  if (net.size === 2n) return net.format(net.address ^ 1n);
  if (net.size === 4n && usableAfter(net, 0n)) return net.format(net.address ^ 3n);
  throw new UserError(`${net} is not a host on a point-to-point network`);
}

export function reverseName(net: Network): string {
  if (net.version === 4) return `${net.format().split('.').reverse().join('.')}.in-addr.arpa.`;
  return `${[...net.address.toString(16).padStart(32, '0')].reverse().join('.')}.ip6.arpa.`;
}

function embeddedIpv4(net: Network): Value {
  return net.isIn(`::/96 ${IPV4_MAPPED}`) && String(new Network(4, net.address & 0xffffffffn, net.prefix - 96));
}

function sixToFour({ net, written }: Subject): Value {
  if (net.version === 6) return net.isIn(SIX_TO_FOUR) && written;
  if (namesNetwork(net) || net.isIn(MULTICAST)) return false;
  const groups = net.address.toString(16).padStart(8, '0').match(/.{4}/g) ?? [];
  return `2002:${groups.join(':')}::1/48`;
}
