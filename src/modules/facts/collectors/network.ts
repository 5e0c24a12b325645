import type { Fields } from '../../../values/value.js';
import type { Collector } from '../collector.js';
import { joinProbes, type Observations } from '../probe.js';
import {
  defaultRoute,
  IP_SCRIPT,
  type Ipv4Address,
  ipv4Addresses,
  type Ipv6Address,
  ipv6Addresses,
  localDestinations,
  type Route,
} from './addresses.js';
import { distribution } from './distribution.js';
import { INTERFACE_PROBE, interfaceNames, linkFacts } from './interfaces.js';
import { platform } from './platform.js';

export const network: Collector = {
  name: 'network',
  aliases: ['interfaces', 'default_ipv4', 'default_ipv6', 'all_ipv4_addresses', 'all_ipv6_addresses'],
  needs: [platform, distribution],
  probe: () => joinProbes([INTERFACE_PROBE, { scripts: { ip: IP_SCRIPT } }]),

  facts(seen) {
    const output = seen.output('ip');
    // Ansible gives no network facts at all on a host without ip(8).
    if (output === '') return {};
    const [ipv4, ipv6] = [ipv4Addresses(output), ipv6Addresses(output)];
    const interfaces = interfacesOf(seen, ipv4, ipv6);
    const destinations = localDestinations(output);
    return {
      interfaces: [...interfaces.keys()],
      ...Object.fromEntries(interfaces),
      default_ipv4: defaultAddress(seen, defaultRoute(output, 4), ipv4),
      default_ipv6: defaultAddress(seen, defaultRoute(output, 6), ipv6),
      all_ipv4_addresses: ipv4.map(({ fields }) => fields.address).filter((address) => !address.startsWith('127.')),
      all_ipv6_addresses: ipv6.map(({ fields }) => fields.address).filter((address) => address !== '::1'),
      locally_reachable_ips: {
        ipv4: destinations.filter((destination) => !destination.includes(':')),
        ipv6: destinations.filter((destination) => destination.includes(':')),
      },
    };
  },
};

/** An alias such as `eth0:1` is an interface of its own, named `eth0_1`. */
function interfacesOf(seen: Observations, ipv4: Ipv4Address[], ipv6: Ipv6Address[]): Map<string, Fields> {
  const devices = interfaceNames(seen);
  const names = new Set([...devices, ...ipv4.map(({ label }) => label)]);
  const unlessEmpty = (list: Fields[]): Fields[] | undefined => (list.length > 0 ? list : undefined);
  return new Map(
    [...names].map((name) => {
      const [first, ...others] = ipv4.filter(({ label }) => label === name).map(({ fields }) => fields);
      const facts = {
        ...(devices.includes(name) ? linkFacts(seen, name) : {}),
        ipv4: first,
        ipv4_secondaries: unlessEmpty(others),
        ipv6: unlessEmpty(ipv6.filter(({ device }) => device === name).map(({ fields }) => fields)),
      };
      return [name.replaceAll(':', '_'), facts];
    }),
  );
}

function defaultAddress(
  seen: Observations,
  route: Route | undefined,
  addresses: readonly (Ipv4Address | Ipv6Address)[],
): Fields {
  const source = addresses.find(({ fields }) => fields.address === route?.address);
  if (!source) return route ?? {};
  const { macaddress = '00:00:00:00:00:00', mtu, type } = linkFacts(seen, source.device);
  return { ...route, ...source.fields, macaddress, mtu, type, alias: 'label' in source ? source.label : undefined };
}
