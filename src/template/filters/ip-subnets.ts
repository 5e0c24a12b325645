import { UserError } from '../../errors/user-error.js';
import type { Arguments } from '../../values/arguments.js';
import { itemsOf } from '../../values/iterate.js';
import { checkItemCount } from '../../values/size.js';
import { dict, type Value } from '../../values/value.js';
import type { Network } from '../network/network.js';
import { nthAddress, readSubject, usableAfter } from '../network/queries.js';
import { wholeNumber } from '../plugin-options.js';
import { inCollection } from '../plugin-table.js';
import { queryOf, requireNetwork } from './ip-addresses.js';
import type { FilterBody, FilterTable } from './table.js';

export const ipSubnetFilters: FilterTable = inCollection<FilterBody>('ansible.utils', {
  ipsubnet,
  nthhost,
  next_nth_usable: (input, args) => nthUsable(input, wholeNumber(args.value('offset'), 'offset')),
  previous_nth_usable: (input, args) => nthUsable(input, -wholeNumber(args.value('offset'), 'offset')),
  network_in_network: (input, args) => holds(input, args.value('test'), (net) => [net.first, net.last]),
  network_in_usable: (input, args) => holds(input, args.value('test'), (net) => net.usable),
  reduce_on_network: (input, args) => {
    const network = args.value('network');
    return itemsOf(input).filter((item) => holds(network, item, (net) => [net.first, net.last]));
  },
  cidr_merge: (input, args) => {
    const networks = itemsOf(input).map(requireNetwork);
    return args.choice('action', ['merge', 'span'], 'merge') === 'span' ? span(networks) : merge(networks).map(String);
  },
  usable_range: (input) => {
    const net = requireNetwork(input);
    checkItemCount(Number(net.size));
    const addresses = Array.from({ length: Number(net.size) }, (_, at) => net.format(net.first + BigInt(at)));
    return dict({ usable_ips: addresses, number_of_ips: net.size });
  },
});

function ipsubnet(input: Value, args: Arguments): Value {
  const query = queryOf(args);
  const given = args.optional('index');
  const index = given === undefined ? undefined : wholeNumber(given, 'index');
  const net = readSubject(input)?.net.subnet;
  if (!net || query === '') return net ? String(net) : false;
  if (!/^\d+$/.test(query)) return String(positionIn(requireNetwork(query), net));
  const prefix = Number(query);
  if (prefix > net.bits) return false;
  if (net.size === 1n) return supernet(net, prefix, index ?? 0n);
  const count = prefix < net.prefix ? 0n : 1n << BigInt(prefix - net.prefix);
  if (index === undefined && count === 0n) throw new UserError(`${net} has no subnets of size ${prefix}`);
  if (index === undefined) return String(count);
  if (count === 0n) return index === 0n && String(net.withPrefix(prefix));
  if (index >= count || index < -count) return false;
  const subnet = net.withPrefix(prefix);
  return String(subnet.at(net.first + ((index + count) % count) * subnet.size));
}

/** Of the networks around an address, from the one with `prefix` to the smallest. */
function supernet(host: Network, prefix: number, index: bigint): Value {
  const chosen = index < 0n ? host.bits + Number(index) : prefix + Number(index);
  return chosen >= prefix && chosen < host.bits && String(host.withPrefix(chosen).subnet);
}

/** Counts from 1. */
function positionIn(container: Network, net: Network): bigint {
  if (!container.contains(net)) throw new UserError(`${net} is not in the subnet ${container}`);
  return (net.first - container.first) / net.size + 1n;
}

function nthhost(input: Value, args: Arguments): Value {
  const query = queryOf(args);
  const net = readSubject(input)?.net;
  const address = net && /^-?\d+$/.test(query) ? nthAddress(net, BigInt(query)) : undefined;
  return net && address !== undefined ? net.format(address) : false;
}

function nthUsable(input: Value, steps: bigint): Value {
  const net = readSubject(input)?.net;
  return net ? usableAfter(net, steps) : false;
}

function holds(container: Value, member: Value, rangeOf: (net: Network) => readonly [bigint, bigint]): boolean {
  const [outer, inner] = [readSubject(container)?.net, readSubject(member)?.net];
  if (!outer || !inner) return false;
  const [first, last] = rangeOf(outer);
  return inner.first >= first && inner.last <= last;
}

/** The fewest networks that cover the same addresses. */
function merge(networks: readonly Network[]): Network[] {
  const merged: Network[] = [];
  for (let net of networks.toSorted(
    (a, b) => a.version - b.version || Number(a.first - b.first) || a.prefix - b.prefix,
  )) {
    if (merged.at(-1)?.contains(net)) continue;
    for (let last = merged.at(-1); last && areHalves(last, net); last = merged.at(-1)) {
      merged.pop();
      net = net.withPrefix(net.prefix - 1).subnet;
    }
    merged.push(net);
  }
  return merged;
}

function areHalves(a: Network, b: Network): boolean {
  return a.prefix === b.prefix && a.prefix > 0 && a.withPrefix(a.prefix - 1).contains(b);
}

/** The smallest network that covers all. */
function span([first, ...others]: readonly Network[]): Value {
  if (!first || others.length === 0) return first ? String(first) : null;
  for (let prefix = first.prefix; prefix >= 0; prefix--) {
    const candidate = first.withPrefix(prefix).subnet;
    if (others.every((net) => candidate.contains(net))) return String(candidate);
  }
  throw new UserError('no network spans both IPv4 and IPv6');
}
