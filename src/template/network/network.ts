import { net } from '../on-demand.js';

export type IpVersion = 4 | 6;

/** An address with the length of its network's prefix. A bare address has the longest. */
export class Network {
  constructor(
    readonly version: IpVersion,
    readonly address: bigint,
    readonly prefix: number = bitsOf(version),
  ) {}

  /** Reads `address`, `address/prefix` or `address/mask`. */
  static parse(text: string): Network | undefined {
    const [head = '', mask, ...extra] = text.split('/');
    const host = parseAddress(head);
    if (!host || mask === undefined) return host;
    const prefix = /^\d+$/.test(mask) ? Number(mask) : prefixOfMask(parseAddress(mask), host.version);
    return prefix !== undefined && prefix <= host.bits && extra.length === 0 ? host.withPrefix(prefix) : undefined;
  }

  get bits(): number {
    return bitsOf(this.version);
  }

  get size(): bigint {
    return 1n << BigInt(this.bits - this.prefix);
  }

  get hostmask(): bigint {
    return this.size - 1n;
  }

  get netmask(): bigint {
    return (1n << BigInt(this.bits)) - this.size;
  }

  get first(): bigint {
    return this.address & this.netmask;
  }

  get last(): bigint {
    return this.address | this.hostmask;
  }

  /** The addresses that hosts may have. A link of two, or a single address, has none to spare. */
  get usable(): readonly [first: bigint, last: bigint] {
    return this.size > 2n ? [this.first + 1n, this.last - 1n] : [this.first, this.last];
  }

  /** The network that the address is in. */
  get subnet(): Network {
    return this.at(this.first);
  }

  at(address: bigint): Network {
    return new Network(this.version, address, this.prefix);
  }

  withPrefix(prefix: number): Network {
    return new Network(this.version, this.address, prefix);
  }

  contains(other: Network): boolean {
    return this.version === other.version && this.first <= other.first && other.last <= this.last;
  }

  /** Whether all of it lies in one of these networks, given with spaces between them. */
  isIn(networks: string): boolean {
    return networks.split(' ').some((text) => Network.parse(text)?.contains(this));
  }

  /** An address of this version, in its shortest form. */
  format(address: bigint = this.address): string {
    if (this.version === 4) return [24n, 16n, 8n, 0n].map((shift) => (address >> shift) & 255n).join('.');
    const groups = address.toString(16).padStart(32, '0').match(/.{4}/g) ?? [];
    return new (net().SocketAddress)({ address: groups.join(':'), family: 'ipv6' }).address;
  }

  toString(): string {
    return `${this.format()}/${this.prefix}`;
  }
}

export function bitsOf(version: IpVersion): number {
  return version === 4 ? 32 : 128;
}

/** The length of the prefix that a netmask or a hostmask stands for. */
export function prefixOfMask(mask: Network | undefined, version: IpVersion): number | undefined {
  if (mask?.version !== version) return undefined;
  const digits = mask.address.toString(2).padStart(mask.bits, '0');
  return (/^(1*)0*$/.exec(digits) ?? /^(0*)1*$/.exec(digits))?.[1]?.length;
}

function parseAddress(text: string): Network | undefined {
  if (net().isIPv4(text)) return new Network(4, BigInt(`0x${ipv4Digits(text)}`));
  if (!net().isIPv6(text) || text.includes('%')) return undefined;
  const [head = '', tail = ''] = text
    .split('::')
    .map((half) => (half ? half.split(':').map(groupDigits).join('') : ''));
  return new Network(6, BigInt(`0x${head}${tail.padStart(32 - head.length, '0')}`));
}

function groupDigits(group: string): string {
  return group.includes('.') ? ipv4Digits(group) : group.padStart(4, '0');
}

function ipv4Digits(text: string): string {
  return Buffer.from(text.split('.').map(Number)).toString('hex');
}
