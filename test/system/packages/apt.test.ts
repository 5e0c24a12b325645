import { expect } from 'chai';
import { NothingChanged } from '../../../src/modules/module.js';
import { ManagedContainer } from '../../support/lab/managed.js';

const INSTALLED = `dpkg-query -W -f '\${db:Status-Status} \${Package}=\${Version}\\n' 'sample-*' | sed -n 's/^installed //p' | xargs`;

describe('apt', () => {
  const node = new ManagedContainer(
    { init: ['sleep', 'infinity'] },
    'mv /etc/apt/sources.list /etc/apt/debian.list',
    new URL('sample-repository.sh', import.meta.url),
  );

  beforeEach(() =>
    node.exec(`dpkg -P --force-hold $(dpkg-query -W -f '\${Package} ' 'sample-*') none >/dev/null 2>&1`),
  );

  it('installs with dependencies, removes, and purges', async () => {
    expect(await node.converge('apt', { name: 'sample-app' }, INSTALLED)).to.equal(
      'sample-app=2.0 sample-doc=1.0 sample-lib=1.0',
    );
    const absent = { name: 'sample-app', state: 'absent' };
    expect(
      await node.converge('apt', { ...absent, autoremove: true }, `${INSTALLED}; cat /etc/sample-app.conf`),
    ).to.equal('2.0');
    expect(await node.converge('apt', { ...absent, purge: true }, 'cat /etc/sample-app.conf')).to.equal('');
  });

  it('a package that is there costs one round trip, and is marked as wanted without a change', async () => {
    await node.exec('apt-get install -y sample-app');
    expect(await node.succeed('apt', { name: 'sample-lib' })).to.include({ changed: false });
    expect(await node.exec('apt-mark showauto sample-lib sample-doc')).to.equal('sample-doc');
    for (const [name, args] of [
      ['apt', { name: ['sample-lib', 'sample-app>=1.1'], cache_valid_time: 3600 }],
      ['apt', { name: 'sample-app', state: 'latest' }],
      ['package', { name: 'sample-tool', state: 'absent' }],
    ] as const) {
      const { result, roundTrips } = await node.call(name, args, { facts: { pkg_mgr: 'apt' } });
      expect([result.failed, result.changed, roundTrips]).to.deep.equal([false, false, 1]);
    }
  });

  it('takes the newest version that fits, and goes down only if allowed', async () => {
    const oldest = { name: 'sample-app=1.0', install_recommends: false };
    expect(await node.converge('apt', { ...oldest, name: 'sample-app=1.*' }, INSTALLED)).to.equal(
      'sample-app=1.2 sample-lib=1.0',
    );
    expect(await node.fail('apt', oldest)).to.contain('--allow-downgrades');
    expect(await node.converge('apt', { ...oldest, allow_downgrade: true }, INSTALLED)).to.contain('sample-app=1.0');
    expect(await node.fail('apt', { name: 'sample-app>=3' })).to.equal(
      'no available installation candidate for sample-app>=3',
    );
    expect(await node.converge('package', { name: 'sample-app', state: 'latest' }, INSTALLED)).to.contain(
      'sample-app=2.0',
    );
  });

  it('a failure before dpkg has run is known to have changed nothing, and one in dpkg is not', async () => {
    await node.exec('mv /srv/sample/sample-tool_1.0.deb /srv');
    const unfetched = await node.call('apt', { name: 'sample-tool' });
    await node.exec('mv /srv/sample-tool_1.0.deb /srv/sample');
    const halfway = await node.call('apt', { name: 'sample-tool' }, { environment: { SAMPLE_EXIT: '1' } });
    expect(
      [unfetched, halfway].map(({ result, fault }) => [result.failed, fault instanceof NothingChanged]),
    ).to.deep.equal([
      [true, true],
      [true, false],
    ]);
  });

  it('upgrades all but what dpkg_selections holds', async () => {
    await node.exec('apt-get install -y sample-app=1.0');
    const hold = { name: 'sample-app', selection: 'hold' };
    expect(await node.converge('dpkg_selections', hold, 'apt-mark showhold')).to.equal('sample-app');
    expect(await node.succeed('apt', { upgrade: 'dist' })).to.include({ changed: false });
    expect(await node.converge('dpkg_selections', { ...hold, selection: 'install' }, 'apt-mark showhold')).to.equal('');
    expect(await node.converge('apt', { upgrade: true }, INSTALLED)).to.contain('sample-app=2.0');
  });

  it('knows wildcards and virtual packages', async () => {
    expect(await node.converge('apt', { name: 'sample-virtual' }, INSTALLED)).to.equal('sample-tool=1.0');
    expect(await node.converge('apt', { name: 'sample-t*', state: 'absent' }, INSTALLED)).to.equal('');
    expect(await node.fail('apt', { name: 'none*' })).to.equal("No package(s) matching 'none*' available");
  });

  it('marks what a wildcard names as wanted', async () => {
    await node.exec('apt-get install -y sample-app');
    expect(await node.succeed('apt', { name: 'sample-l*' })).to.include({ changed: false });
    expect(await node.exec('apt-mark showauto sample-lib sample-doc')).to.equal('sample-doc');
  });

  it('reads no name as an option, a pattern, a removal or shell', async () => {
    await node.exec('apt-get install -y sample-tool');
    for (const name of [
      '--purge',
      'sample-tool-',
      'sample.doc',
      '?installed',
      '/srv/loose/sample-loose_1.0.deb',
      'a; touch /x',
    ]) {
      expect(await node.fail('apt', { name, update_cache: false })).to.match(/^No package(\(s\))? matching/);
    }
    expect(await node.fail('dpkg_selections', { name: '*', selection: 'hold' })).to.contain('Failed to find package');
    expect(await node.exec(`${INSTALLED}; [ ! -e /x ]`)).to.equal('sample-tool=1.0');
  });

  it('installs a file with what it depends on, and refuses an older one', async () => {
    const deb = '/srv/loose/sample-loose_2.0.deb';
    expect(await node.converge('apt', { deb }, `${INSTALLED}; apt-mark showauto sample-lib`)).to.equal(
      'sample-lib=1.0 sample-loose=2.0\nsample-lib',
    );
    expect(await node.fail('apt', { deb: deb.replace('2.0', '1.0') })).to.equal('A later version is already installed');
  });

  it('fetches a file on the host, and leaves no copy', async () => {
    await node.exec('busybox httpd -p 127.0.0.1:8000 -h /srv/loose; ln -s /bin/busybox /usr/local/bin/wget');
    const deb = 'http://127.0.0.1:8000/sample-loose_1.0.deb';
    expect(await node.converge('apt', { deb }, `${INSTALLED}; find /tmp -name '*.deb'`)).to.equal(
      'sample-lib=1.0 sample-loose=1.0',
    );
  });

  it("sets policy-rc.d for one call, and puts the host's own back", async () => {
    await node.exec(`printf '#!/bin/sh\\nexit 7\\n' >/usr/sbin/policy-rc.d; chmod +x /usr/sbin/policy-rc.d`);
    await node.succeed('apt', { name: 'sample-tool', policy_rc_d: 101 });
    expect(await node.exec('tail -qn1 /var/log/sample-installs /usr/sbin/policy-rc.d*')).to.equal(
      'sample-tool 101\nexit 7',
    );
  });

  it('a fired subscriber installs the same version again', async () => {
    await node.exec('apt-get install -y sample-app=1.0; : >/var/log/sample-installs');
    expect(await node.succeed('apt', { name: 'sample-app' }, { reapply: true })).to.include({ changed: true });
    expect(await node.exec('cut -d" " -f1 /var/log/sample-installs; cat /etc/sample-app.conf')).to.equal(
      'sample-app\n1.0',
    );
  });

  it("waits for dpkg's lock, but no longer than lock_timeout", async () => {
    await node.exec(`mkfifo /tmp/held /tmp/release
      apt-get install -y -o DPkg::Pre-Invoke::='echo >/tmp/held; cat /tmp/release' sample-doc >/dev/null 2>&1 &
      cat /tmp/held`);
    expect(await node.fail('apt', { name: 'sample-tool', lock_timeout: 0 })).to.contain('Failed to lock apt');
    const waiting = node.succeed('apt', { name: 'sample-tool' });
    await node.exec('sleep 2; echo >/tmp/release');
    expect(await waiting).to.include({ changed: true });
  });

  it('updates a cache that is too old before it looks for a package', async () => {
    await node.exec(
      `echo 'deb [trusted=yes] file:/srv/extra ./' >/etc/apt/sources.list.d/extra.list; touch /var/lib/apt/lists`,
    );
    const args = { name: 'sample-extra', cache_valid_time: 600, auto_install_module_deps: false };
    expect(await node.fail('apt', args)).to.equal("No package matching 'sample-extra' is available");
    await node.exec(`touch -d '1 hour ago' /var/lib/apt/lists`);
    expect(await node.succeed('apt', args)).to.include({ changed: true, cache_updated: true });
    expect(await node.succeed('apt', args)).to.include({ changed: false, cache_updated: false });
  });

  it('fills empty lists by itself, as Ansible does when it first installs python3-apt', async () => {
    await node.exec('rm -r /var/lib/apt/lists/*');
    expect(await node.succeed('apt', { name: 'sample-tool' })).to.include({ changed: true });
  });

  it('package_facts lists what is installed', async () => {
    await node.exec('apt-get install -y sample-tool sample-doc; dpkg -r sample-doc');
    const { packages } = (await node.succeed('package_facts')).ansible_facts;
    expect(packages['sample-tool']).to.deep.equal([
      { name: 'sample-tool', version: '1.0', arch: 'all', category: 'misc', origin: 'Sample', source: 'apt' },
    ]);
    expect(packages).not.to.have.property('sample-doc');
  });
});
