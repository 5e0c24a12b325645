import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { defaultRoute, ipv4Addresses } from '../../src/modules/facts/collectors/addresses.js';
import { distribution } from '../../src/modules/facts/collectors/distribution.js';
import { packageManager, serviceManager } from '../../src/modules/facts/collectors/managers.js';
import { Observations } from '../../src/modules/facts/probe.js';
import { dict } from '../../src/values/value.js';
import { toPlain } from '../support/module.js';

// Each entry's facts are what ansible-core 2.20.3 gathered in a container that had been given its files.
// It cannot run on a real host that has only yum, so there `pkg_mgr` is the answer of 2.16.3.
const DISTRIBUTIONS = JSON.parse(readFileSync(new URL('distributions.json', import.meta.url), 'utf8'));

function factsFrom(files: Record<string, string>, ...collectors: (typeof distribution)[]) {
  const seen = new Observations(new Map(Object.entries(files)));
  return Object.assign({}, ...collectors.map((collector) => toPlain(dict(collector.facts(seen, () => {})))));
}

describe('facts', () => {
  for (const { name, files, facts } of DISTRIBUTIONS) {
    it(`${name} is described as Ansible describes it`, () => {
      expect(factsFrom(files, distribution, packageManager)).to.deep.equal(facts);
    });
  }

  it('process 1 names the service manager, unless it is init or a shell', () => {
    const managerUnder = (first: string) =>
      factsFrom({ '/proc/1/comm': `${first}\n`, '/etc/init.d': '' }, serviceManager).service_mgr;
    expect(['systemd', 'sleep', 'init', 'bash'].map(managerUnder)).to.deep.equal([
      'systemd',
      'sleep',
      'sysvinit',
      'sysvinit',
    ]);
  });

  it("an address and the default route are read from ip's output", () => {
    const output = [
      '2: eth0    inet 192.0.2.77/26 brd 192.0.2.127 scope global dynamic eth0\\       valid_lft 9sec preferred_lft 9sec',
      '8.8.8.8 via 192.0.2.65 dev eth0 src 192.0.2.77 uid 0 \\    cache ',
    ].join('\n');
    expect(ipv4Addresses(output).map(({ fields }) => fields)).to.deep.equal([
      {
        address: '192.0.2.77',
        broadcast: '192.0.2.127',
        netmask: '255.255.255.192',
        network: '192.0.2.64',
        prefix: '26',
      },
    ]);
    expect(defaultRoute(output, 4)).to.deep.equal({ gateway: '192.0.2.65', interface: 'eth0', address: '192.0.2.77' });
  });
});
