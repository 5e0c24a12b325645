import { posix } from 'node:path';
import type { Fields } from '../../../values/value.js';
import type { Observations, Probe } from '../probe.js';
import { count } from '../text.js';

const DISK_FILES = [
  'removable',
  'size',
  'dm/name',
  'device/vendor',
  'device/model',
  'device/serial',
  'device/sas_address',
  'device/sas_device_handle',
  'queue/rotational',
  'queue/scheduler',
  'queue/logical_block_size',
  'queue/discard_max_hw_bytes',
  'queue/discard_granularity',
];
const SIZE_UNITS = ['Bytes', 'KB', 'MB', 'GB', 'TB', 'PB', 'EB'];

export const DEVICE_PROBE: Probe = {
  files: [
    ...DISK_FILES.map((name) => `/sys/block/*/${name}`),
    '/sys/class/block/*/start',
    '/sys/class/block/*[0-9]/size',
  ],
  paths: ['/sys/block/*', '/sys/block/*/*/partition', '/sys/class/block/*/holders/*'],
  links: ['/dev/disk/by-id/*', '/dev/disk/by-uuid/*', '/dev/disk/by-label/*'],
};

/** For each kind of name, the names that each device has. */
type Links = Record<'ids' | 'uuids' | 'labels' | 'masters', Map<string, string[]>>;

export function deviceFacts(seen: Observations): Fields {
  const holders = pathParts(seen, /^\/sys\/class\/block\/(.+)\/holders\/(.+)$/);
  const links: Links = {
    ids: namesByDevice(seen, 'id'),
    uuids: namesByDevice(seen, 'uuid'),
    labels: namesByDevice(seen, 'label'),
    masters: grouped(holders),
  };
  const partitions = grouped(pathParts(seen, /^\/sys\/block\/(.+)\/(.+)\/partition$/));
  const disks = seen.namesIn('/sys/block').map((name) => [name, disk(seen, links, name, partitions.get(name) ?? [])]);
  return { devices: Object.fromEntries(disks), device_links: links };
}

/** The names under one `/dev/disk/by-…` folder, by the kernel's name of the device that they point to. */
export function namesByDevice(seen: Observations, kind: string): Map<string, string[]> {
  const links = [...seen.links].filter(([path]) => path.startsWith(`/dev/disk/by-${kind}/`));
  return grouped(links.map(([path, target]) => [posix.basename(target), posix.basename(path)]));
}

function disk(seen: Observations, links: Links, name: string, partitions: readonly string[]): Fields {
  const field = (file: string): string | undefined => seen.text(`/sys/block/${name}/${file}`);
  const sectorSize = field('queue/logical_block_size') ?? '512';
  return {
    virtual: 1n,
    vendor: field('device/vendor') ?? null,
    model: field('device/model') ?? null,
    sas_address: field('device/sas_address') ?? null,
    sas_device_handle: field('device/sas_device_handle') ?? null,
    serial: field('device/serial'),
    removable: field('removable') ?? null,
    support_discard: field('queue/discard_max_hw_bytes') === '0' ? '0' : (field('queue/discard_granularity') ?? null),
    partitions: Object.fromEntries(partitions.map((part) => [part, partition(seen, links, part, sectorSize)])),
    rotational: field('queue/rotational') ?? null,
    scheduler_mode: /\[(.*)\]/.exec(field('queue/scheduler') ?? '')?.[1] ?? '',
    sectorsize: sectorSize,
    host: '',
    wwn: links.ids
      .get(name)
      ?.find((id) => id.startsWith('wwn-'))
      ?.slice('wwn-'.length),
    ...extent(field('size'), sectorSize),
    ...relations(seen, links, name),
  };
}

function partition(seen: Observations, links: Links, name: string, sectorSize: string): Fields {
  return {
    start: seen.text(`/sys/class/block/${name}/start`) ?? '0',
    sectorsize: count(sectorSize),
    uuid: links.uuids.get(name)?.[0] ?? null,
    ...extent(seen.text(`/sys/class/block/${name}/size`), sectorSize),
    ...relations(seen, links, name),
  };
}

/** sysfs counts in units of 512 bytes, whatever the size of a sector. */
function extent(units: string | undefined, sectorSize: string): Fields {
  const bytes = count(units) * 512n;
  const power = Math.max(
    0,
    SIZE_UNITS.findLastIndex((_, index) => bytes >= 1024 ** index),
  );
  return {
    sectors: bytes / (count(sectorSize) || 512n),
    size: `${(Number(bytes) / 1024 ** power).toFixed(2)} ${SIZE_UNITS[power]}`,
  };
}

function relations(seen: Observations, links: Links, name: string): Fields {
  return {
    links: Object.fromEntries(Object.entries(links).map(([kind, names]) => [kind, names.get(name) ?? []])),
    holders: (links.masters.get(name) ?? []).map((holder) => seen.text(`/sys/block/${holder}/dm/name`) ?? holder),
  };
}

function pathParts(seen: Observations, pattern: RegExp): [string, string][] {
  return [...seen.paths].flatMap((path): [string, string][] => {
    const [, owner, member] = pattern.exec(path) ?? [];
    return owner && member ? [[owner, member]] : [];
  });
}

function grouped(pairs: readonly (readonly [string, string])[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const [key, member] of pairs) groups.set(key, [...(groups.get(key) ?? []), member]);
  return groups;
}
