import { posix } from 'node:path';
import type { Fields } from '../../../values/value.js';
import type { Observations, Probe } from '../probe.js';
import { count, words } from '../text.js';

const NET_FOLDER = '/sys/class/net';

const TYPES: Readonly<Record<string, string>> = {
  1: 'ether',
  32: 'infiniband',
  512: 'ppp',
  772: 'loopback',
  65534: 'tunnel',
};
const PROMISCUOUS_FLAG = 0x100;
const FILES = [
  'address',
  'mtu',
  'operstate',
  'type',
  'speed',
  'flags',
  'bridge/bridge_id',
  'bridge/stp_state',
  ...['slaves', 'mode', 'miimon', 'lacp_rate', 'primary'].map((name) => `bonding/${name}`),
  'bonding_slave/perm_hwaddr',
];

export const INTERFACE_PROBE: Probe = {
  files: FILES.map((name) => `${NET_FOLDER}/*/${name}`),
  paths: [`${NET_FOLDER}/*`, `${NET_FOLDER}/*/brif/*`],
  links: [`${NET_FOLDER}/*/device`, `${NET_FOLDER}/*/device/driver/module`],
};

/** The folder also holds plain files, such as `bonding_masters`. */
export function interfaceNames(seen: Observations): string[] {
  return seen.namesIn(NET_FOLDER).filter((name) => seen.exists(`${NET_FOLDER}/${name}/mtu`));
}

/** What sysfs tells of an interface: all but its addresses. */
export function linkFacts(seen: Observations, name: string): Fields {
  const field = (file: string): string | undefined => seen.text(`${NET_FOLDER}/${name}/${file}`);
  const linked = (link: string): string | undefined => {
    const target = seen.links.get(`${NET_FOLDER}/${name}/${link}`);
    return target && posix.basename(target);
  };
  const bridge = field('bridge/bridge_id') && {
    type: 'bridge',
    interfaces: seen.namesIn(`${NET_FOLDER}/${name}/brif`),
    id: field('bridge/bridge_id'),
    stp: field('bridge/stp_state') === '1',
  };
  const bond = field('bonding/mode') && {
    type: 'bonding',
    slaves: words(field('bonding/slaves') ?? ''),
    ...Object.fromEntries(
      ['mode', 'miimon', 'lacp_rate', 'primary'].map((key) => [key, field(`bonding/${key}`)?.split(' ')[0]]),
    ),
  };
  return {
    device: name,
    macaddress: field('address') === '00:00:00:00:00:00' ? undefined : field('address'),
    mtu: count(field('mtu')),
    active: field('operstate') !== 'down',
    module: linked('device/driver/module'),
    type: TYPES[field('type') ?? ''] ?? 'unknown',
    ...bridge,
    ...bond,
    perm_macaddress: field('bonding_slave/perm_hwaddr'),
    pciid: linked('device'),
    speed: field('speed') && count(field('speed')),
    promisc: (Number(field('flags')) & PROMISCUOUS_FLAG) !== 0,
  };
}
