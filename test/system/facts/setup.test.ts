import { expect } from 'chai';
import { ManagedContainer } from '../../support/lab/managed.js';

const LOCAL_FACTS = `mkdir -p /etc/ansible/facts.d; cd /etc/ansible/facts.d
  echo '{"ports": [80]}' >json.fact
  printf '[main]\\nRole = web\\n' >ini.fact
  printf '#!/bin/sh\\necho true\\n' >script.fact; chmod +x script.fact`;

describe('setup', () => {
  const node = new ManagedContainer(
    { podmanOptions: ['--hostname=web1'] },
    'echo 127.0.1.1 web1.app.test web1 >/etc/hosts',
    LOCAL_FACTS,
  );
  const factsOf = async (args = {}, options = {}) => (await node.succeed('setup', args, options)).ansible_facts;

  it('describes a host with no Python in one round trip', async () => {
    const { result, roundTrips } = await node.call('setup');
    expect([result.changed, roundTrips]).to.deep.equal([false, 1]);
    expect(result.ansible_facts).to.deep.include({
      ansible_os_family: 'Debian',
      ansible_distribution_release: 'bookworm',
      ansible_distribution_major_version: '12',
      ansible_service_mgr: 'systemd',
      ansible_pkg_mgr: 'apt',
      ansible_virtualization_type: 'podman',
      ansible_virtualization_role: 'guest',
      ansible_hostname: 'web1',
      ansible_fqdn: 'web1.app.test',
      ansible_user_id: 'root',
      ansible_interfaces: ['lo'],
      ansible_default_ipv4: {},
      ansible_kernel: await node.exec('uname -r'),
      ansible_machine_id: await node.exec('cat /etc/machine-id'),
      ansible_local: { json: { ports: [80] }, ini: { main: { role: 'web' } }, script: true },
    });
    expect(result.ansible_facts).not.to.have.property('ansible_python');
  });

  it('gather_subset and filter narrow the facts', async () => {
    expect(await factsOf({ gather_subset: '!all,!min' })).to.have.all.keys('gather_subset', 'module_setup');
    expect(await factsOf({ gather_subset: '!all', filter: ['*memtotal*', 'system'] })).to.have.all.keys(
      'ansible_system',
    );
    expect(await node.fail('setup', { gather_subset: 'hardwear' })).to.contain("Bad subset 'hardwear'");
  });

  it("BusyBox's programs give the same facts", async () => {
    await node.exec('mkdir /opt/busybox; busybox --install -s /opt/busybox');
    const args = {
      filter: ['distribution*', 'fqdn', 'user*', 'processor*', 'local', '*ipv4*', 'lo', '*_mgr', 'memtotal_mb'],
    };
    expect(await factsOf(args, { environment: { PATH: '/opt/busybox:/usr/bin:/usr/sbin' } })).to.deep.equal(
      await factsOf(args),
    );
  });
});
