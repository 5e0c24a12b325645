import { expect } from 'chai';
import { PODMAN_ENV, startContainer, type Container } from '../../support/lab/index.js';
import { ModuleHost, type CallOptions } from '../../support/module.js';

const HASH = '$1$saltsalt$qjXMvbEw8oaL.CzflDtaK/';
const KEY = 'ssh-ed25519 AAAAone';

describe('accounts and settings, where there is no answer of Ansible’s to compare with', () => {
  let node: Container;
  let host: ModuleHost;
  before(async () => {
    Object.assign(process.env, PODMAN_ENV);
    node = await startContainer({ init: ['sleep', 'infinity'] });
    host = new ModuleHost({ ansible_connection: 'podman', ansible_host: node.name });
  });
  after(async () => {
    await host?.close();
    await node?.remove();
  });

  const call = async (name: string, args: Record<string, unknown>, options?: CallOptions) =>
    (await host.call(name, args, options)).result;
  const shell = async (cmd: string) => {
    const result = await call('shell', { cmd: `set -e; ${cmd}` });
    expect(result, result.stderr).to.include({ rc: 0 });
    return result.stdout;
  };
  /** `changed` in check mode, in a first run and in a second. */
  async function thrice(name: string, args: Record<string, unknown>) {
    const outcomes = [];
    for (const checkMode of [true, false, false]) {
      const result = await call(name, args, { checkMode });
      outcomes.push(result.failed ? result.msg : result.changed);
    }
    return outcomes;
  }
  const CONVERGES = [true, true, false];

  it('a password and a passphrase are in no argv and in no diff', async () => {
    await shell(`mkdir /spy; for program in useradd usermod chpasswd ssh-keygen; do
      printf '#!/bin/sh\\necho "%s $*" >>/tmp/argv\\nexec %s "$@"\\n' $program $(command -v $program) >/spy/$program; done; chmod +x /spy/*`);
    const args = {
      name: 'ann',
      password: HASH,
      generate_ssh_key: true,
      ssh_key_type: 'ed25519',
      ssh_key_passphrase: 'hush hush',
    };

    const report = await host.call('user', args, { environment: { PATH: '/spy:/usr/bin' }, wantsDiff: true });

    expect(await shell('cat /tmp/argv'))
      .to.match(/useradd[^]*chpasswd[^]*ssh-keygen/)
      .and.not.to.match(/saltsalt|hush/);
    expect(report.diffs[0].after).to.deep.equal(
      new Map([
        ['name', 'ann'],
        ['state', 'present'],
        ['password', '(new)'],
      ]),
    );
    expect(await shell('getent shadow ann')).to.contain(HASH);
  });

  // In shadow 4.20, chpasswd -e refuses all but the hashes that it knows. The real one here is older.
  it('user stores a password field that a newer chpasswd -e refuses', async () => {
    await shell(
      `mkdir /strict; printf '%s\\n' '#!/bin/sh' '[ "$1" != -e ] && exec /usr/sbin/chpasswd "$@"' >/strict/chpasswd; chmod +x /strict/*`,
    );

    for (const password of ['!!', HASH, `!!${HASH}x`]) {
      const result = await call('user', { name: 'eve', password }, { environment: { PATH: '/strict:/usr/bin' } });
      expect([result.changed, await shell('getent shadow eve | cut -d: -f2')]).to.deep.equal([true, password]);
    }
  });

  it('a diff that Ansible does not show holds no password, neither the task’s nor another line’s', async () => {
    await shell(`echo '//nas/a /other cifs password=hush 0 0' >/tmp/fstab; echo net.key=hush >/tmp/sysctl`);
    const share = { path: '/b', src: '//nas/b', fstype: 'cifs', opts: 'pass=hush,,hush,ro', fstab: '/tmp/fstab' };
    const calls = [
      ['mount', { ...share, state: 'present' }],
      ['sysctl', { name: 'net.a', value: 1, reload: false, sysctl_file: '/tmp/sysctl' }],
      ['deb822_repository', { name: 'own', uris: 'https://me:hush@apt.test/', enabled: false }],
    ] as const;

    const shown = [];
    for (const [name, args] of calls) shown.push(...(await host.call(name, args, { wantsDiff: true })).diffs);

    expect(shown.map(({ before, after }) => `${before}${after}`)).to.deep.equal([
      '//nas/b /b cifs pass=********,ro 0 0\n',
      'net.a=1\n',
      'Enabled: no\nX-Repolib-Name: own\nTypes: deb\nURIs: https://********@apt.test/\n',
    ]);
  });

  it('cron names a new file above both sides of its diff', async () => {
    await shell('apt-get install -y --no-install-recommends cron');
    const { diffs } = await host.call(
      'cron',
      { name: 'a', job: 'id', user: 'root', cron_file: 'new' },
      { wantsDiff: true },
    );
    expect(diffs[0]).to.include({ beforeHeader: '/etc/cron.d/new', afterHeader: '/etc/cron.d/new' });
  });

  it('a name is neither an option nor shell', async () => {
    const names = ['--help', '$(touch /tmp/ran)', "a';touch /tmp/ran;'"];

    for (const name of names) {
      for (const module of ['user', 'group'])
        expect(await call(module, { name }), `${module} ${name}`).to.include({ failed: true });
    }

    expect((await call('user', { name: 'deploy', groups: ['users, --help'] })).msg).to.contain(
      'must not start with "-"',
    );
    expect(await shell('ls /tmp')).not.to.contain('ran');
  });

  it('authorized_key gives a user nothing of root’s through a link', async () => {
    await shell(
      'useradd -m bob; useradd -m cat; mkdir -m 700 /private ~bob/.ssh; ln -s /etc/shadow ~bob/.ssh/authorized_keys; ln -s /private ~cat/.ssh',
    );

    const messages = [
      await call('authorized_key', { user: 'bob', key: KEY }),
      await call('authorized_key', { user: 'cat', key: KEY }),
    ];

    expect(messages.map(({ msg }) => /is a link to a \w+/.exec(msg)?.[0])).to.deep.equal([
      'is a link to a file',
      'is a link to a directory',
    ]);
    expect(await shell('stat -c %U /private /etc/shadow ~bob/.ssh/*; ls -A /private')).to.equal('root\nroot\nroot');
  });

  it('authorized_key takes keys from a URL', async () => {
    await shell(`echo '${KEY} me' >/tmp/keys`);

    expect(await thrice('authorized_key', { user: 'deploy', key: 'file:///tmp/keys' })).to.deep.equal(CONVERGES);
    expect(await shell('cat ~deploy/.ssh/authorized_keys')).to.equal(`${KEY} me`);
  });

  it('sysctl writes through a link, and keeps a later line of another key in force', async () => {
    await shell("printf 'net.a=1\\nnet.a=2\\n' >/tmp/real.conf; ln -s real.conf /tmp/link.conf");

    await call('sysctl', { name: 'net.b', value: 3, sysctl_file: '/tmp/link.conf', reload: false });

    expect(await shell('cat /tmp/real.conf')).to.equal('net.a=1\nnet.a=2\nnet.b=3');
  });

  it('mount knows a line with a comment, and turns boot off beside the default options', async () => {
    await shell("echo '/dev/a /a ext4 defaults 0 0 # data' >/etc/fstab");
    const args = { path: '/a', src: '/dev/a', fstype: 'ext4', state: 'present' };

    expect(await call('mount', args)).to.include({ changed: false });
    expect(await thrice('mount', { ...args, boot: false })).to.deep.equal(CONVERGES);
    expect(await shell('cat /etc/fstab')).to.equal('/dev/a /a ext4 defaults,noauto 0 0');
  });

  it('a fired subscriber writes its file again', async () => {
    const calls = [
      ['cron', { name: 'a', job: 'id', user: 'root', cron_file: 'fired' }, '/etc/cron.d/fired'],
      ['sysctl', { name: 'net.a', value: 1, reload: false, sysctl_file: '/tmp/fired' }, '/tmp/fired'],
      ['mount', { path: '/b', src: '/dev/b', fstype: 'ext4', state: 'present' }, '/etc/fstab'],
      ['authorized_key', { user: 'root', key: KEY }, '/root/.ssh/authorized_keys'],
      ['known_hosts', { name: 'a', key: `a ${KEY}`, path: '/tmp/known' }, '/tmp/known'],
    ] as const;

    for (const [name, args, path] of calls) {
      await call(name, args);
      await shell(`ln -f ${path} /tmp/before`);
      await call(name, args, { reapply: true });
      expect(await shell(`cmp ${path} /tmp/before; stat -c %h ${path}`), name).to.equal('1');
    }
  });

  // A container may not load a module, so this modprobe lists what it is asked to load as built in.
  it('modprobe loads, keeps, and unloads a module', async () => {
    expect((await call('modprobe', { name: 'sample' })).msg).to.contain('"modprobe"');
    await shell(`cd /lib; mkdir -p modules/$(uname -r) /etc/modprobe.d; echo 'options sample a=0' >/etc/modprobe.d/old.conf
      printf '%s\\n' '#!/bin/sh' 'echo "$*" >>/tmp/asked' 'echo "/$2.ko" >/lib/modules/$(uname -r)/modules.builtin' >/usr/sbin/modprobe
      chmod +x /usr/sbin/modprobe`);
    const files = 'cat /etc/modules-load.d/sample.conf /etc/modprobe.d/sample.conf /etc/modprobe.d/old.conf';

    expect(await thrice('modprobe', { name: 'sample', params: 'a=1 b=2', persistent: 'present' })).to.deep.equal(
      CONVERGES,
    );
    expect(await shell(files)).to.equal('sample\noptions sample a=1\noptions sample b=2\n#options sample a=0');
    expect(await thrice('modprobe', { name: 'sample', state: 'absent', persistent: 'absent' })).to.deep.equal(
      CONVERGES,
    );
    expect(await shell(files)).to.equal('#sample\n#options sample a=1\n#options sample b=2\n#options sample a=0');
    expect(await shell('cat /tmp/asked')).to.equal('-- sample a=1 b=2\n-r -- sample');
  });

  // Debian builds BusyBox without these applets, so here they only note how they were called.
  it('a host with neither getent nor useradd is read from its files and changed by BusyBox’s tools', async () => {
    await shell(`cd /usr/sbin; rm -f useradd usermod groupadd /usr/bin/getent adduser addgroup deluser delgroup /tmp/asked
      printf '%s\\n' '#!/bin/sh' 'echo "\${0##*/} $*" >>/tmp/asked' | tee adduser addgroup deluser delgroup; chmod +x add* del*`);
    const deploy = { name: 'deploy', uid: 1000, group: 'deploy', groups: [], shell: '/bin/bash' };

    expect(await call('user', deploy)).to.include({ changed: false, home: '/home/deploy' });
    expect((await call('user', { ...deploy, shell: '/bin/sh' })).msg).to.equal(
      'setting shell needs "usermod" on the host',
    );
    await call('group', { name: 'ops', gid: 2000 });
    await call('user', { name: 'dan', uid: 2001, group: 'users', system: true });
    await call('user', { ...deploy, groups: ['staff'] });
    await call('user', { name: 'deploy', state: 'absent', remove: true });

    expect((await shell('cat /tmp/asked')).split('\n')).to.deep.equal([
      'addgroup -g 2000 ops',
      'adduser -D -u 2001 -G users -S dan',
      'addgroup deploy staff',
      'deluser --remove-home deploy',
    ]);
  });
});
