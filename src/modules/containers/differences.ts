import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Container, Image, Mount } from './inspect.js';
import { parsePort, portText, publishedPorts, servesPort } from './ports.js';
import type { Wanted } from './wanted.js';

export interface Difference {
  readonly setting: string;
  readonly before: readonly string[];
  readonly after: readonly string[];
  /** Commands of the client that settle it in the container as it is. Without them it takes a new container. */
  readonly amendments?: readonly (readonly string[])[];
}

/** What the task asks for and the container lacks. A container may have more. */
export function lacking(wanted: Wanted, container: Container, image: Image | undefined): Difference[] {
  const { Config } = container;
  const [ports, mounts] = [publishedPorts(container), container.Mounts ?? []];
  const wantedPorts = (wanted.ports ?? []).flatMap(parsePort);
  const volumes = wanted.volumes ?? [];
  return [
    ...(wanted.image === undefined
      ? []
      : differing('image', [idOf(container.Image)], [image ? idOf(image.Id) : wanted.image])),
    ...(wanted.command?.length ? differing('command', Config.Cmd ?? [], wanted.command) : []),
    ...lackingPairs('env', wanted.environment, environmentOf(container)),
    ...lackingPairs('labels', wanted.labels, new Map(Object.entries(Config.Labels ?? {}))),
    ...(wantedPorts.every((port) => ports.some((actual) => servesPort(actual, port)))
      ? []
      : [{ setting: 'ports', before: ports.map(portText), after: wantedPorts.map(portText) }]),
    ...(volumes.every((volume) => mounts.some((mount) => servesVolume(mount, volume)))
      ? []
      : [{ setting: 'volumes', before: mounts.map(mountText), after: volumes }]),
  ];
}

export function differing(setting: string, before: readonly string[], after: readonly string[]): Difference[] {
  return isDeepStrictEqual([...before], [...after]) ? [] : [{ setting, before, after }];
}

export function restartDifference({ HostConfig }: Container, policy: string): Difference[] {
  const { Name = '', MaximumRetryCount = 0 } = HostConfig.RestartPolicy ?? {};
  const usual = (text: string): string => text.replace(/:0$/, '').replace(/^(never)?$/, 'no');
  return differing('restart_policy', [usual(`${Name}:${MaximumRetryCount}`)], [usual(policy)]);
}

export function servesVolume(mount: Mount, volume: string): boolean {
  const [source = '', target, options = ''] = volume.split(':');
  if (target === undefined) return cleanPath(mount.Destination) === cleanPath(source);
  return (
    cleanPath(mount.Destination) === cleanPath(target) &&
    (source.startsWith('/') ? cleanPath(mount.Source) === cleanPath(source) : mount.Name === source) &&
    mount.RW !== options.split(',').includes('ro')
  );
}

export function mountText({ Name, Source, Destination, RW }: Mount): string {
  return `${Name || Source}:${Destination}${RW ? '' : ':ro'}`;
}

function environmentOf({ Config }: Container): Map<string, string> {
  return new Map((Config.Env ?? []).map((pair) => [pair.replace(/=.*/s, ''), pair.slice(pair.indexOf('=') + 1)]));
}

function lackingPairs(setting: string, wanted: Wanted['labels'], actual: ReadonlyMap<string, string>): Difference[] {
  const pairs = [...(wanted ?? [])].filter(([key, value]) => actual.get(key) !== value);
  const before = pairs.flatMap(([key]) => (actual.has(key) ? [`${key}=${actual.get(key)}`] : []));
  return pairs.length === 0 ? [] : [{ setting, before, after: pairs.map((pair) => pair.join('=')) }];
}

function cleanPath(path: string): string {
  return posix.resolve('/', path);
}

function idOf(id: string): string {
  return id.replace(/^sha256:/, '');
}
