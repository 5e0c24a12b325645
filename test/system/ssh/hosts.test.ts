import { readdirSync } from 'node:fs';
import { expect } from 'chai';
import { eventually, everyProcess } from '../../support/hosts.js';
import { type Container, createNetwork, LAB_USER, type Network, startContainer } from '../../support/lab/index.js';
import { handlersRun, Project, recapOf } from '../../support/project.js';
import { makeKey } from '../../support/sshd.js';

const PASSWORD = 'correct horse battery';

const SET_UP = String.raw`
  IFS= read -r password
  useradd -m -s /usr/bin/tcsh csh
  useradd -m -s /bin/bash noisy
  for user in typed dialogue; do useradd -m $user; echo "$user:$password" | chpasswd; done
  for user in csh noisy; do cp -r /home/${LAB_USER}/.ssh /home/$user; chown -R $user /home/$user; done
  echo 'echo Welcome; printf "no newline"; echo warning >&2; set -u' > /home/noisy/.bashrc
  echo 'echo Welcome' > /home/csh/.cshrc
  printf '%s\n' 'csh,noisy ALL=(ALL) NOPASSWD: ALL' 'typed,dialogue ALL=(ALL) ALL' 'Defaults !fqdn' \
    'Defaults:dialogue requiretty' > /etc/sudoers.d/tests
  sed -i 's/pam_unix.so/& nodelay/' /etc/pam.d/common-auth
  echo 'Authorised use only. Password:' > /etc/banner
  printf '%s\n' 'Banner /etc/banner' 'Match User dialogue' 'KbdInteractiveAuthentication yes' \
    'PasswordAuthentication no' >> /etc/ssh/sshd_config
  systemctl restart ssh`;

const WRITE_AS_BOTH = `
- hosts: all
  gather_facts: false
  tasks:
    - copy: {content: "{{ inventory_hostname }}", dest: "~/{{ inventory_hostname }}"}
    - {command: id -un, become: true, register: who}
    - assert: {that: [who.stdout == 'root', who.stderr == '']}
`;

describe('a Debian host over SSH', () => {
  let network: Network;
  let container: Container;
  before(async () => {
    network = await createNetwork();
    container = await startContainer({
      network,
      podmanOptions: ['--hostname=localhost', '--tmpfs=/tmp:noexec,size=64k,mode=1777'],
    });
    await container.exec(SET_UP, `${PASSWORD}\n`);
  });
  after(async () => {
    await container?.remove();
    await network?.remove();
  });

  const start = (project: Project, ...flags: string[]) =>
    project.start(['-i', 'inventory', ...flags, 'site.yml'], {
      prefix: [...network.prefix],
      env: { TMPDIR: project.folder },
    });
  const refusals = async () =>
    Number(await container.exec(`journalctl --sync; journalctl -u ssh | grep -c 'authentication failure' || :`));

  for (const [client, choice] of [
    ['built-in', ''],
    ["system's", '-4'],
  ]) {
    describe(`with the ${client} client`, () => {
      const line = (user: string) =>
        `${container.inventoryLine(`${user}${choice}`, user)} ansible_ssh_extra_args="${choice}"`;
      const withPassword = (users: string[], password: string, site: string) =>
        new Project({
          inventory: users.map(line).join('\n'),
          'group_vars/all.yml': `ansible_password: ${password}\nansible_become_password: ${password}\n`,
          'site.yml': site,
        });

      it('works under tcsh, a banner and a noisy profile, with a full and noexec /tmp', async () => {
        await container.attempt('cat /dev/zero > /tmp/filler');
        const project = new Project({ inventory: `${line('csh')}\n${line('noisy')}`, 'site.yml': WRITE_AS_BOTH });
        const { code, stdout } = await start(project).done;
        await container.exec('rm /tmp/filler');
        expect(code).to.equal(0, stdout);
        expect(await container.exec(`cat /home/csh/csh${choice} /home/noisy/noisy${choice}`)).to.equal(
          `csh${choice}noisy${choice}`,
        );
      });

      it('takes passwords, which reach no output, process list or file', async () => {
        const wait = '    - shell: touch /run/waiting; until [ -e /run/go ]; do sleep 0.05; done\n      become: true\n';
        const project = withPassword(['typed', 'dialogue'], PASSWORD, WRITE_AS_BOTH + wait);
        await container.exec('rm -f /run/waiting /run/go');
        const { child, done } = start(project, '-vvvv', '--diff', '--events', 'events');
        let seen = false;
        await eventually(async () => {
          const waiting = (await container.attempt('test -e /run/waiting')).code === 0;
          seen ||= everyProcess().includes(PASSWORD);
          return waiting || child.exitCode !== null;
        });
        await container.exec('touch /run/go');
        const { code, stdout, stderr } = await done;
        expect([code, seen]).to.deep.equal([0, false], stdout);
        expect(stdout + stderr + project.read('events'))
          .to.include(client)
          .and.not.include(PASSWORD);
        expect(readdirSync(project.folder).sort()).to.deep.equal(['events', 'group_vars', 'inventory', 'site.yml']);
        expect(
          (await container.attempt(`grep -rlsF '${PASSWORD}' /tmp /var/log /var/tmp /run /home /root`)).stdout,
        ).to.equal('');
      });

      it('is offered a wrong password only once', async () => {
        const before = await refusals();
        const { code, stdout } = await start(withPassword(['typed'], 'wrong horse', WRITE_AS_BOTH), '-vvvv').done;
        expect(stdout).to.include('Permission denied').and.not.include('wrong horse');
        expect([code, (await refusals()) - before]).to.deep.equal([4, 1]);
      });

      it('goes on after a handler restarts sshd, and sees a new group after reset_connection', async () => {
        const group = `fresh${choice}`;
        const site = `
- hosts: all
  gather_facts: false
  handlers:
    - {name: Restart sshd, service: {name: ssh, state: restarted}, become: true}
  tasks:
    - ping:
    - {shell: groupadd ${group} && usermod -aG ${group} ${LAB_USER}, become: true, notify: Restart sshd}
    - meta: flush_handlers
    - shell: "! id -Gn | grep -w ${group}"
    - meta: reset_connection
    - shell: id -Gn | grep -w ${group}
`;
        const pid = () => container.exec('systemctl reset-failed ssh; systemctl show -p MainPID ssh');
        const before = await pid();
        const { code, stdout } = await start(new Project({ inventory: line(LAB_USER), 'site.yml': site })).done;
        expect([code, handlersRun(stdout), recapOf(stdout, LAB_USER + choice).ok]).to.deep.equal(
          [0, ['Restart sshd'], 5],
          stdout,
        );
        expect(await pid()).to.not.equal(before);
      });

      it('is told no password if its key has changed, even with checking off, as under ssh', async () => {
        const project = withPassword(['typed'], PASSWORD, WRITE_AS_BOTH);
        project.write({ known: `127.0.0.1 ${makeKey(project.path('other'))}\n` });
        const options = `ansible_ssh_args='-o StrictHostKeyChecking=no -o UserKnownHostsFile=${project.path('known')}'`;
        const { code, stdout } = await start(project, '-e', options).done;
        expect([code, /Permission denied/.test(stdout)]).to.deep.equal([4, true], stdout);
      });
    });
  }
});
