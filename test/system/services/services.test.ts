import { expect } from 'chai';
import { ManagedContainer } from '../../support/lab/managed.js';

const SAMPLES = new URL('sample-services.sh', import.meta.url);
const TAKE_ACTIONS = 'touch /var/log/sample-actions; xargs </var/log/sample-actions; : >/var/log/sample-actions';
const stateOf = (unit: string) => `echo $(systemctl is-active ${unit}) $(systemctl is-enabled ${unit})`;

describe('services under systemd', () => {
  const node = new ManagedContainer({}, SAMPLES);

  for (const name of ['sample', 'sample@one', 'sample-old']) {
    it(`service starts and enables ${name}, and undoes both`, async () => {
      expect(await node.converge('service', { name, state: 'started', enabled: true }, stateOf(name))).to.equal(
        'active enabled',
      );
      expect(await node.converge('service', { name, state: 'stopped', enabled: false }, stateOf(name))).to.equal(
        'inactive disabled',
      );
    });
  }

  it('a converged call costs one round trip, and gives the properties of the unit', async () => {
    const args = { name: 'ssh', state: 'started', enabled: true };
    const { result, roundTrips } = await node.call('service', args, { facts: { service_mgr: 'systemd' } });
    expect([result.changed, result.state, result.enabled, roundTrips]).to.deep.equal([false, 'started', true, 1]);
    expect(result.status).to.include({ Id: 'ssh.service', ActiveState: 'active' });
  });

  it('a reload starts what is stopped, and a fired subscriber restarts what is started', async () => {
    await node.exec(`systemctl stop sample; ${TAKE_ACTIONS}`);
    const actionsOf = async (state: string, reapply = false) => {
      await node.succeed('systemd', { name: 'sample', state }, { reapply });
      return node.exec(TAKE_ACTIONS);
    };
    expect([await actionsOf('reloaded'), await actionsOf('reloaded'), await actionsOf('restarted')]).to.deep.equal([
      'start',
      'reload',
      'stop start',
    ]);
    expect([await actionsOf('started'), await actionsOf('started', true)]).to.deep.equal(['', 'stop start']);
  });

  it('masks and unmasks', async () => {
    const masked = { name: 'sample', state: 'stopped', masked: true };
    expect(await node.converge('systemd', masked, stateOf('sample'))).to.equal('inactive masked');
    const unmasked = { name: 'sample', state: 'started', enabled: true, masked: false };
    expect(await node.converge('systemd', unmasked, stateOf('sample'))).to.equal('active enabled');
  });

  it('fails to stop a missing unit, but leaves the mask, so that the next run passes', async () => {
    const args = { name: 'absent', state: 'stopped', enabled: false, masked: true };
    expect(await node.fail('systemd', args)).to.equal('Could not find the requested service absent: host');
    expect(await node.exec('readlink /etc/systemd/system/absent.service')).to.contain('/dev/null');
    expect((await node.succeed('systemd', args)).changed).to.equal(false);
  });

  it('daemon_reload comes first, and is no change', async () => {
    await node.exec(
      `echo Description=Edited >/tmp/line; sed -i '/^.Unit/r /tmp/line' /lib/systemd/system/sample.service`,
    );
    const result = await node.succeed('systemd', { name: 'sample', daemon_reload: true });
    expect([result.changed, result.status.Description]).to.deep.equal([false, 'Edited']);
  });

  it('fails for a unit that is missing or cannot start, and reads no name as an option or a pattern', async () => {
    for (const name of ['none', '--all', 'a; touch /x']) {
      expect(await node.fail('systemd', { name, state: 'stopped' })).to.equal(
        `Could not find the requested service ${name}: host`,
      );
    }
    expect(await node.fail('systemd', { name: 'sam*', state: 'stopped' })).to.contain('glob');
    expect(await node.fail('systemd', { name: 'sample-broken', state: 'started' })).to.contain(
      'Unable to start service sample-broken',
    );
  });

  it('service_facts lists units and scripts', async () => {
    const { services } = (await node.succeed('service_facts')).ansible_facts;
    expect([
      services['ssh.service'],
      services.ssh,
      services['sample-static.service'],
      services['getty@.service'],
    ]).to.deep.equal([
      { name: 'ssh.service', state: 'running', status: 'enabled', source: 'systemd' },
      { name: 'ssh', state: 'running', source: 'sysv' },
      { name: 'sample-static.service', state: 'inactive', status: 'static', source: 'systemd' },
      { name: 'getty@.service', state: 'unknown', status: 'enabled', source: 'systemd' },
    ]);
  });
});

describe('services without systemd', () => {
  const node = new ManagedContainer({ init: ['sleep', 'infinity'] }, SAMPLES);
  const name = 'sample-old';
  const witness = 'ls /run/sample-old /etc/rc2.d/S*sample-old';

  for (const module of ['service', 'sysvinit']) {
    it(`${module} runs an init script and links it`, async () => {
      expect(await node.converge(module, { name, state: 'started', enabled: true, args: 'a "b c"' }, witness)).to.equal(
        '/etc/rc2.d/S01sample-old\n/run/sample-old',
      );
      await node.succeed(module, { name, state: 'restarted', sleep: 0 });
      await node.succeed(module, { name, state: 'reloaded' });
      expect(await node.converge(module, { name, state: 'stopped', enabled: false }, witness)).to.equal('');
      expect(await node.exec(TAKE_ACTIONS)).to.equal('start a b c stop start reload stop');
    });
  }

  it('a pattern stands in for the status', async () => {
    expect(await node.succeed('service', { name, state: 'started', pattern: 'sleep infinity' })).to.include({
      changed: false,
    });
  });

  it('under OpenRC, service uses its tools', async () => {
    await node.exec(`apt-get install -y --no-install-recommends openrc; mkdir -p /run/openrc; touch /run/openrc/softlevel
      printf '#!/sbin/openrc-run\\nstart() { :; }\\n' >/etc/init.d/sample-rc; chmod +x /etc/init.d/sample-rc
      rc-update --update`);
    const links = 'ls /etc/runlevels/*/sample-rc /run/openrc/started/sample-rc';
    expect(await node.converge('service', { name: 'sample-rc', state: 'started', enabled: true }, links)).to.equal(
      '/etc/runlevels/default/sample-rc\n/run/openrc/started/sample-rc',
    );
    expect((await node.succeed('service_facts')).ansible_facts.services['sample-rc']).to.deep.equal({
      name: 'sample-rc',
      runlevels: ['default'],
      state: 'started',
      source: 'openrc',
    });
    expect(await node.converge('service', { name: 'sample-rc', state: 'stopped', enabled: false }, links)).to.equal('');
  });

  it('systemd enables a unit while it does not run, and cannot start one', async () => {
    expect(await node.converge('systemd', { name: 'sample', enabled: true }, 'systemctl is-enabled sample')).to.equal(
      'enabled',
    );
    expect(await node.fail('systemd', { name: 'sample', state: 'started' })).to.contain('Service is in unknown state');
  });
});
