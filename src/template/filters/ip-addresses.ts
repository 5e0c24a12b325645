import { UserError } from '../../errors/user-error.js';
import { wrongType, type Arguments } from '../../values/arguments.js';
import { toText } from '../../values/print.js';
import { isTruthy } from '../../values/truth.js';
import { isDict, type Value } from '../../values/value.js';
import { groupDigits, macDigits } from '../network/hardware-address.js';
import type { IpVersion, Network } from '../network/network.js';
import { answerQuery, readSubject } from '../network/queries.js';
import { inCollection } from '../plugin-table.js';
import { wholeNumber } from '../plugin-options.js';
import type { FilterBody, FilterTable } from './table.js';

export const ipAddressFilters: FilterTable = inCollection<FilterBody>('ansible.utils', {
  ipaddr,
  ipv4: (input, args) => ask(requireAddressLike(input), queryOf(args), 4),
  ipv6: (input, args) => ask(requireAddressLike(input), queryOf(args), 6),
  ipwrap: (input, args) => {
    args.given('query');
    return Array.isArray(input) ? input.map(wrap) : wrap(requireAddressLike(input));
  },
  ipmath,
  ip4_hex: (input, args) => {
    const digits = requireNetwork(input).address.toString(16).padStart(8, '0');
    return groupDigits(digits, 2).join(args.text('delimiter', ''));
  },
  hwaddr: hardwareAddress,
  macaddr: hardwareAddress,
  slaac,
  ipv6form: (input, args) => {
    const [net, form] = [requireNetwork(input), args.choice('format', ['expand', 'compress', 'x509'])];
    if (form === 'compress' || net.version === 4) return net.format();
    return groupsOf(net)
      .map((group) => (form === 'expand' ? group.padStart(4, '0') : group))
      .join(':');
  },
  ipcut: (input, args) => {
    const [net, bits] = [requireNetwork(input), args.integer('amount')];
    const [separator, width] = net.version === 4 ? ['.', 8] : [':', 16];
    if (bits % width !== 0) throw new UserError(`'amount' must be a multiple of ${width}`);
    return (bits < 0 ? groupsOf(net).slice(bits / width) : groupsOf(net).slice(0, bits / width)).join(separator);
  },
});

export function requireNetwork(value: Value): Network {
  const net = readSubject(value)?.net;
  if (!net) throw new UserError(`'${toText(value)}' is not an IP address or network`);
  return net;
}

export function queryOf(args: Arguments): string {
  return toText(args.optional('query') ?? '');
}

function ipaddr(input: Value, args: Arguments): Value {
  const query = queryOf(args);
  const version = args.optionalInteger('version');
  args.given('alias');
  return ask(requireAddressLike(input), query, version === 4 || version === 6 ? version : undefined);
}

function requireAddressLike(input: Value): Value {
  if (input === null || isDict(input)) throw wrongType(input, 'the input', 'a string, an integer or a list');
  return input;
}

/** What is no address gives false. Of a list, only the answers that are true are kept. */
function ask(input: Value, query: string, version: IpVersion | undefined): Value {
  if (Array.isArray(input)) return input.map((item) => ask(item, query, version)).filter(isTruthy);
  const subject = readSubject(input, version);
  return subject ? answerQuery(subject, query) : false;
}

function wrap(input: Value): Value {
  const subject = readSubject(input);
  return subject ? answerQuery(subject, 'wrap') : input;
}

/** The groups of an address, none left out and none padded. */
function groupsOf(net: Network): string[] {
  if (net.version === 4) return net.format().split('.');
  return groupDigits(net.address.toString(16).padStart(32, '0'), 4).map((group) => group.replace(/^0+(?=.)/, ''));
}

function ipmath(input: Value, args: Arguments): Value {
  const net = requireNetwork(input);
  const address = net.address + wholeNumber(args.value('amount'), 'amount');
  if (address >> BigInt(net.bits) !== 0n) throw new UserError(`the result is outside the range of IPv${net.version}`);
  return net.format(address);
}

function hardwareAddress(input: Value, args: Arguments): Value {
  const query = queryOf(args);
  args.given('alias');
  const digits = macDigits(toText(input));
  if (query === '' || query === 'bool') return digits === undefined ? null : query === 'bool' || input;
  if (digits === undefined) throw new UserError(`'${toText(input)}' is not a hardware address`);
  const octets = groupDigits(digits, 2);
  if (query === 'int') return BigInt(`0x${digits}`);
  if (query === 'bare') return digits.toUpperCase();
  if (query === 'cisco') return groupDigits(digits, 4).join('.');
  if (query === 'linux') return octets.join(':');
  if (query === 'unix') return octets.map((octet) => octet.replace(/^0/, '')).join(':');
  if (['eui48', 'win'].includes(query)) return octets.join('-').toUpperCase();
  if (['pgsql', 'postgresql', 'psql'].includes(query)) return groupDigits(digits, 6).join(':');
  throw new UserError(`unknown query '${query}'`);
}

/** The address that an interface gives itself, from its modified EUI-64. */
function slaac(input: Value, args: Arguments): Value {
  const digits = macDigits(queryOf(args));
  const net = readSubject(input, 6)?.net;
  if (!net || digits === undefined) return false;
  return net.format(net.first + (BigInt(`0x${digits.slice(0, 6)}fffe${digits.slice(6)}`) ^ (2n << 56n)));
}
