import { expect } from 'chai';
import { ManagedContainer } from '../../support/lab/managed.js';
import { ModuleHost } from '../../support/module.js';

const SET_UP = `apt-get install -y --no-install-recommends cron gpg locales kmod
  echo '* * * * * true' | crontab -
  mkdir /broken`;

/** The program that cannot answer, and a call that would take its silence for "absent" or "none". */
const CALLS: [program: string, module: string, args: Record<string, unknown>][] = [
  ['dpkg-query', 'apt', { name: 'cron', state: 'absent' }],
  ['stat', 'apt', { update_cache: true }],
  ['date', 'apt', { cache_valid_time: 60 }],
  ['grep', 'apt', { name: 'cron' }],
  ['cat', 'apt_repository', { repo: 'deb [trusted=yes] file:/srv/apt ./', state: 'absent' }],
  ['gpg', 'apt_key', { id: '0123456789ABCDEF', state: 'absent' }],
  ['systemctl', 'systemd', { name: 'cron', masked: false }],
  ['systemctl', 'service_facts', {}],
  ['xargs', 'service_facts', {}],
  ['service', 'service_facts', {}],
  ['crontab', 'cron', { name: 'any', state: 'absent' }],
  ['getent', 'user', { name: 'remote', state: 'absent' }],
  ['getent', 'group', { name: 'remote', state: 'absent' }],
  ['getent', 'authorized_key', { user: 'remote', key: 'ssh-ed25519 AAAA', path: '/keys', state: 'absent' }],
  ['update-alternatives', 'alternatives', { name: 'awk', path: '/usr/bin/mawk', state: 'absent' }],
  ['locale', 'locale_gen', { name: 'en_US.UTF-8', state: 'absent' }],
  ['cat', 'mount', { path: '/proc', state: 'unmounted' }],
  ['uname', 'modprobe', { name: 'sample', state: 'absent' }],
  ['uname', 'hostname', { name: 'web' }],
  ...['head', 'ls', 'uname', 'date', 'getent', 'ip', 'stat', 'systemctl'].map((program): (typeof CALLS)[number] => [
    program,
    'setup',
    {},
  ]),
];

describe('a probe that fails', () => {
  // A volume is a mount with a device, whose size the facts ask for.
  const node = new ManagedContainer({ podmanOptions: ['--volume=/etc/hostname:/mounted:ro'] }, SET_UP);
  const options = { checkMode: true, environment: { PATH: '/broken:/usr/bin:/usr/sbin' } };
  const standIn = (program: string, script = 'echo out of order >&2; exit 1') =>
    node.succeed('shell', {
      cmd: `rm -f /broken/*; cat >/broken/${program}; chmod +x /broken/${program}`,
      stdin: `#!/bin/sh\n${script}`,
    });

  for (const [program, module, args] of CALLS) {
    it(`fails ${module} when it is ${program}`, async () => {
      // For grep, 1 is an answer.
      await standIn(program, program === 'grep' ? 'echo out of order >&2; exit 2' : undefined);
      expect(await node.fail(module, args, options)).to.match(/out of order|did not tell the state/);
    });
  }

  it('fails systemd when only is-enabled has no answer', async () => {
    await standIn(
      'systemctl',
      'case $* in *is-enabled*) echo timed out >&2; exit 1; esac; exec /usr/bin/systemctl "$@"',
    );
    expect(await node.fail('systemd', { name: 'cron', enabled: false }, options)).to.contain('timed out');
  });

  it('gets a warning where Ansible too gathers the other facts without that program', async () => {
    await standIn('capsh');
    const result = await node.succeed('setup', { gather_subset: 'min' }, options);
    expect(result.warnings).to.deep.equal(['The facts of capsh are left out, since it failed: out of order']);
  });

  it('fails a call by a user who may not see the answer', async () => {
    const become = { ansible_become: true, ansible_become_user: 'deploy' };
    const host = new ModuleHost({ ansible_connection: 'podman', ansible_host: await node.exec('uname -n'), ...become });
    const messages = [
      await host.call('authorized_key', { user: 'root', key: 'ssh-ed25519 AAAA', state: 'absent' }),
      await host.call('cron', { name: 'any', user: 'root', state: 'absent' }),
      await host.call('user', { name: 'root', password_lock: false }),
    ].map(({ result }) => result.failed && result.msg);
    await host.close();
    expect(messages.join('\n')).to.match(/enter \/root\n.*Unable to read crontab[^]*\/etc\/shadow/);
  });
});
