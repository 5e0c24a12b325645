import { ModuleFailure } from '../module.js';
import type { Container } from './inspect.js';

export interface Port {
  /** Empty for every address. */
  readonly address: string;
  /** Empty if the engine is to choose, and a range if it is to choose within one. */
  readonly host: string;
  /** With its protocol, as in `80/tcp`. */
  readonly container: string;
}

const PUBLISHED = /^(?:(?:(\[[^\]]+\]|[^:]*):)?(\d+(?:-\d+)?|):)?(\d+(?:-\d+)?)(?:\/(tcp|udp|sctp))?$/i;
const LAST_PORT = 65535;

/** `[[ADDRESS:]HOST:]CONTAINER[/PROTOCOL]`, with a port for each of a range. */
export function parsePort(text: string): Port[] {
  const [, address = '', host = '', container, protocol = 'tcp'] = PUBLISHED.exec(text.trim()) ?? [];
  const [hosts, containers] = [host === '' ? [] : numbersOf(host), numbersOf(container ?? '0')];
  const isPaired = hosts.length === containers.length;
  if (container === undefined || containers.length === 0 || (host !== '' && !isPaired && containers.length > 1)) {
    throw new ModuleFailure(`"${text}" is not a port to publish, such as 8080:80 or 127.0.0.1:53:53/udp`);
  }
  return containers.map((port, at) => ({
    address: plainAddress(address),
    host: (isPaired ? String(hosts[at]) : host).replace(/^0$/, ''),
    container: `${port}/${protocol.toLowerCase()}`,
  }));
}

export function publishedPorts({ HostConfig }: Container): Port[] {
  return Object.entries(HostConfig.PortBindings ?? {}).flatMap(([container, bindings]) =>
    (bindings ?? []).map(({ HostIp, HostPort }) => ({ address: plainAddress(HostIp), host: HostPort, container })),
  );
}

/** Podman writes down the port that it chose. */
export function servesPort(actual: Port, wanted: Port): boolean {
  const isChosen = wanted.host === '' || numbersOf(wanted.host).includes(Number(actual.host));
  return (
    actual.container === wanted.container &&
    actual.address === wanted.address &&
    (isChosen || actual.host === wanted.host)
  );
}

export function portText({ address, host, container }: Port): string {
  return address ? `${address}:${host}:${container}` : host ? `${host}:${container}` : container;
}

function plainAddress(address: string): string {
  return address === '0.0.0.0' ? '' : address.replace(/^\[|\]$/g, '');
}

function numbersOf(range: string): number[] {
  const [first = 0, last = first] = range.split('-').map(Number);
  return last > LAST_PORT ? [] : Array.from({ length: last - first + 1 }, (_, at) => first + at);
}
