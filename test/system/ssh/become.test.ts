import { Readable } from 'node:stream';
import { expect } from 'chai';
import { type Script, sh } from '../../../src/host/script.js';
import { followsTheShellRules } from '../../host/shell-rules.js';
import { eventually, everyProcess, Hosts } from '../../support/hosts.js';
import { type Container, IMAGES, PODMAN_ENV, startContainer } from '../../support/lab/index.js';

const PASSWORD = `it's a "$(secret)" \\ é`;

const USERS = String.raw`
  IFS= read -r password
  for user in asked console ttyasked chatty mimic; do useradd -m $user; done
  useradd -m -s /usr/bin/tcsh app
  chmod 700 /home/*
  for user in root asked ttyasked app; do printf '%s:%s\n' $user "$password"; done | chpasswd
  sed -i 's/pam_unix.so/& nodelay/' /etc/pam.d/common-auth
  sed -i '/pam_faildelay/d' /etc/pam.d/*
  echo 'FAIL_DELAY 0' >> /etc/login.defs
  printf '%s\n' 'Defaults timestamp_timeout=0, !fqdn' 'Defaults:console,ttyasked requiretty' \
    'asked,ttyasked ALL=(ALL) ALL' 'console ALL=(ALL) NOPASSWD: ALL' > /etc/sudoers.d/tests
  echo 'permit asked' >> /etc/doas.conf
  echo 'echo Welcome; printf "Your fortune:"; sleep 0.3' > /home/chatty/.profile
  echo 'printf Password: >&2; sleep 0.3' > /home/mimic/.profile`;

describe('become', () => {
  let container: Container;
  let hosts = new Hosts();
  before(async () => {
    Object.assign(process.env, PODMAN_ENV);
    container = await startContainer({ init: ['sleep', 'infinity'], podmanOptions: ['--hostname=localhost'] });
    await container.exec(USERS, `${PASSWORD}\n`);
  });
  after(() => container?.remove());

  const as = (login: string, become: Record<string, string> = {}) => ({
    ansible_connection: 'podman',
    ansible_host: container.name,
    ansible_user: login,
    ansible_become: true,
    ...Object.fromEntries(Object.entries(become).map(([name, value]) => [`ansible_become_${name}`, value])),
  });
  const renew = async () => {
    await hosts.close();
    hosts = new Hosts();
  };

  describe('gives', () => {
    afterEach(renew);
    const password = PASSWORD;
    for (const [what, login, become, expected] of [
      ['root by sudo', 'deploy', {}, 'root'],
      ['another user by sudo', 'deploy', { user: 'app' }, 'app'],
      ['root by sudo with a password', 'asked', { password }, 'root'],
      [
        'another user by sudo with a password and the usual flags',
        'asked',
        { password, user: 'app', flags: '-H -S -n' },
        'app',
      ],
      ['a login shell by sudo -i', 'asked', { password, user: 'app', flags: '-i' }, 'app'],
      ['root under requiretty', 'console', {}, 'root'],
      ['another user under requiretty with a password', 'ttyasked', { password, user: 'app' }, 'app'],
      ['root by su', 'asked', { method: 'su', password }, 'root'],
      ['a user of tcsh by su', 'asked', { method: 'su', password, user: 'app' }, 'app'],
      [
        'a user with no shell by su from root',
        'root',
        { method: 'su', user: 'www-data', flags: '-s /bin/sh' },
        'www-data',
      ],
      ['another user by "sudo su -"', 'deploy', { method: 'su', exe: 'sudo su -', user: 'app' }, 'app'],
      ['root by "sudo su -" with a password', 'asked', { method: 'su', exe: 'sudo su -', password }, 'root'],
      ['root by doas', 'deploy', { method: 'doas' }, 'root'],
      ['another user by doas with a password', 'asked', { method: 'doas', password, user: 'app' }, 'app'],
      ['a user whose profile looks like a prompt', 'root', { method: 'su', flags: '-', user: 'chatty' }, 'chatty'],
      ['an error for a missing sudo password', 'asked', {}, 'BecomeError: Missing sudo password'],
      ['an error for a missing password under requiretty', 'ttyasked', {}, 'BecomeError: Missing sudo password'],
      ['an error for a missing su password', 'asked', { method: 'su' }, 'BecomeError: Missing su password'],
      ['an error for a missing doas password', 'asked', { method: 'doas' }, 'BecomeError: Missing doas password'],
      ['an error for a wrong sudo password', 'asked', { password: 'x' }, 'BecomeError: Incorrect sudo password'],
      [
        'an error for a wrong su password',
        'asked',
        { method: 'su', password: 'x' },
        'BecomeError: Incorrect su password',
      ],
      [
        'an error for a wrong doas password',
        'asked',
        { method: 'doas', password: 'x' },
        'BecomeError: Incorrect doas password',
      ],
      [
        'an error for an unknown user',
        'deploy',
        { user: 'ghost' },
        /^BecomeError: cannot become ghost .*unknown user ghost/,
      ],
      ['an error for a user without the right', 'app', { password }, /^BecomeError: .*not in the sudoers file/],
      ['an error for a missing program', 'deploy', { exe: 'absent' }, /^BecomeError: .*absent: not found/],
      ['an error for a user named like an option', 'deploy', { method: 'su', user: '-c' }, /not the name of a user/],
    ] as const) {
      it(what, async () => {
        const told = await hosts.tell(as(login, become));
        if (typeof expected === 'string') expect(told).to.equal(expected);
        else expect(told).to.match(expected);
      });
    }
  });

  describe('keeps a password', () => {
    afterEach(renew);

    it('from running as a command when nothing asks for it', async () => {
      const password = 'touch /tmp/password-ran';
      const ways = [as('deploy', { password }), as('deploy', { password, method: 'doas' })];
      for (const way of [...ways, as('root', { password, method: 'su', flags: '-', user: 'mimic' })]) {
        expect(await hosts.tell(way, ['ls', '/tmp/password-ran'])).to.include('No such file');
      }
    });

    it("out of every process's arguments and environment, and out of the host's files", async () => {
      for (const method of ['sudo', 'su', 'doas']) await hosts.tell(as('asked', { method, password: PASSWORD }));
      await hosts.tell(as('ttyasked', { password: PASSWORD }));
      expect(everyProcess()).to.include('doas').and.not.include('$(secret)');
      expect(
        (await container.attempt(`grep -rlsF '(secret)' /tmp /var/log /var/tmp /run /home /root`)).stdout,
      ).to.equal('');
    });
  });

  describe('as if it were done anew for each task', () => {
    afterEach(renew);
    const write = (script: Script) => hosts.access(as('deploy')).run(script, { leavesNothing: true });

    it('gives a user the group that an edit of a file gave it, and an upload its whole input', async () => {
      const app = as('deploy', { user: 'app' });
      await hosts.tell(app);
      await write(sh`echo late:x:4000:app >> /etc/group`);
      const { stdout } = await hosts.access(app).run(sh`id -Gn; cat`, { stdin: Readable.from(['input']) });
      expect(stdout.toString()).to.equal('app late\ninput');
    });

    it('follows /etc/environment and the profile of a login shell', async () => {
      const ways = [
        as('root', { method: 'su', user: 'app', flags: '-s /bin/sh' }),
        as('deploy', { user: 'chatty', flags: '-i' }),
      ];
      for (const way of ways) await hosts.tell(way);
      await write(sh`echo export LATE=profile >> /home/chatty/.profile`);
      expect(await hosts.tell(ways[1], ['printenv', 'LATE'])).to.equal('profile');
      await write(sh`echo LATE=environment >> /etc/environment`);
      expect(await hosts.tell(ways[0], ['printenv', 'LATE'])).to.equal('environment');
    });

    it('lets a task finish that takes away the right to become, and fails the next', async () => {
      await container.exec(`useradd brief; echo 'brief ALL=(ALL) NOPASSWD: ALL' > /etc/sudoers.d/brief`);
      const task = hosts.access(as('brief'));
      await task.run(['rm', '/etc/sudoers.d/brief']);
      expect((await task.run(['id', '-un'])).stdout.toString()).to.equal('root\n');
      expect(await hosts.tell(as('brief'))).to.equal('BecomeError: Missing sudo password');
    });

    for (const login of ['deploy', 'ttyasked']) {
      it(`leaves no process of the user while a program runs, after ${login} became it`, async () => {
        await hosts.tell(as(login, { user: 'app', password: PASSWORD }));
        expect(await hosts.tell(as('root'), ['pgrep', '-u', 'app'])).to.equal('');
      });
    }

    it('keeps the shell through reads and writes of files, and while a task has temporary files there', async () => {
      const app = hosts.access(as('deploy', { user: 'app' }));
      const shell = async () => (await app.query(sh`echo $$`)).stdout.toString();
      const first = await shell();
      await write(sh`: > /etc/unrelated`);
      await hosts.access(as('deploy')).query(['true']);
      await app.run(['mkdir', '/tmp/in-use'], { temporary: ['/tmp/in-use'] });
      await hosts.tell(as('deploy'), ['true']);
      expect(await shell()).to.equal(first);
    });
  });

  it('enters ansible_sudo_chdir first', async () => {
    const from = (folder: string) => hosts.tell({ ...as('deploy'), ansible_sudo_chdir: folder }, ['pwd']);
    expect(await from('/usr/share')).to.equal('/usr/share');
    expect(await from('/absent')).to.match(/^BecomeError: .*\/absent/);
  });

  it('leaves no process behind', async () => {
    await hosts.tell(as('asked', { method: 'doas', password: PASSWORD }));
    await hosts.tell(as('console'));
    await renew();
    await eventually(async () => !/conn3x-|script/.test(await container.exec('ps -eo stat,args | grep -v ^Z')), 10);
  });

  for (const [what, login] of [
    ['sudo with a password', 'asked'],
    ['sudo under requiretty', 'ttyasked'],
  ]) {
    describe(`by ${what} gives a shell that`, () => {
      followsTheShellRules((options) => hosts.access(as(login, { password: PASSWORD, user: 'app' }), options));
      after(renew);
    });
  }
});

describe('become with sudo-rs', () => {
  let container: Container;
  const hosts = new Hosts();
  before(async () => {
    Object.assign(process.env, PODMAN_ENV);
    const podmanOptions = ['--hostname=localhost'];
    container = await startContainer({ image: IMAGES.ubuntu, init: ['sleep', 'infinity'], podmanOptions });
    await container.exec(`
      useradd -m asked
      echo asked:right | chpasswd
      sed -i 's/pam_unix.so/& nodelay/' /etc/pam.d/common-auth
      printf '%s\\n' 'Defaults timestamp_timeout=0' 'asked ALL=(ALL) ALL' > /etc/sudoers.d/asked`);
  });
  after(() => hosts.close().then(() => container?.remove()));

  it('takes a password, and says when it is missing or wrong', async () => {
    const asked = { ansible_connection: 'podman', ansible_host: container.name, ansible_user: 'asked' };
    const told = [];
    for (const password of [undefined, 'wrong', 'right']) {
      told.push(await hosts.tell({ ...asked, ansible_become: true, ansible_become_password: password }));
    }
    expect(told).to.deep.equal(['BecomeError: Missing sudo password', 'BecomeError: Incorrect sudo password', 'root']);
  });
});
