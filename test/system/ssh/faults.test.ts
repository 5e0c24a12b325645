import { existsSync, readdirSync } from 'node:fs';
import { expect } from 'chai';
import { eventually } from '../../support/hosts.js';
import { Project, recapOf } from '../../support/project.js';
import { makeKey, Sshd } from '../../support/sshd.js';

const play = (...tasks: string[]) =>
  `- hosts: all\n  gather_facts: false\n  module_defaults: {shell: {chdir: "{{ playbook_dir }}"}}\n  tasks:\n${tasks.map((task) => `    - ${task}\n`).join('')}`;
const note = (word: string) => `shell: echo ${word} >> {{ inventory_hostname }}.log`;
const AWAIT_GO = 'until [ -e go ]; do sleep 0.05; done';

describe('a run over SSH', () => {
  let sshd: Sshd;
  before(async () => (sshd = await Sshd.start()));
  after(() => sshd.stop());

  for (const [client, choice] of [
    ['built-in', ''],
    ["system's", '-4'],
  ]) {
    describe(`with the ${client} client`, () => {
      /** `shaky` is behind a relay, and `sound` is not. */
      async function fleet(site: string, options = '') {
        const relay = await sshd.relay();
        const shaky = sshd.inventoryLine('shaky', { port: relay.port, sshArguments: `${choice} ${options}` });
        const inventory = `${shaky}\n${sshd.inventoryLine('sound', { sshArguments: choice })}\n`;
        return { relay, project: new Project({ inventory, 'site.yml': site }) };
      }

      for (const [fault, options] of [
        ['cut', ''],
        ['silence', '-o ServerAliveInterval=1 -o ServerAliveCountMax=2'],
      ] as const) {
        it(`loses only the host whose link meets ${fault}, and does not send its command again`, async () => {
          const { relay, project } = await fleet(play(`${note('first')}; ${AWAIT_GO}`, note('second')), options);
          const { done } = project.start();
          await eventually(() => existsSync(project.path('shaky.log')));
          relay[fault]();
          project.write({ go: '' });
          const { code, stdout } = await done;
          expect(stdout).to.match(/fatal: \[shaky\]: UNREACHABLE!.*the connection was lost/);
          expect([code, recapOf(stdout, 'shaky').unreachable, recapOf(stdout, 'sound').ok]).to.deep.equal([4, 1, 2]);
          expect([project.read('shaky.log'), project.read('sound.log')]).to.deep.equal(['first\n', 'first\nsecond\n']);
        });
      }

      it('connects again after a loss between tasks', async () => {
        const pause = `{shell: "touch waiting; ${AWAIT_GO}; sleep 0.3", delegate_to: localhost, run_once: true}`;
        const { relay, project } = await fleet(play(note('first'), pause, note('second')));
        const { done } = project.start();
        await eventually(() => existsSync(project.path('waiting')));
        relay.cut();
        project.write({ go: '' });
        expect([(await done).code, project.read('shaky.log'), relay.connections]).to.deep.equal([
          0,
          'first\nsecond\n',
          2,
        ]);
      });

      it('lets a running command end after Ctrl-C, which a terminal sends to the whole process group', async () => {
        const { project } = await fleet(
          play(`${note('first')}; ${AWAIT_GO}; echo ended >> {{ inventory_hostname }}.log`, note('second')),
        );
        project.write({ inventory: `${project.read('inventory')}here ansible_connection=local\n`, 'tmp/.keep': '' });
        const { child, done } = project.start(undefined, { prefix: ['setsid'], env: { TMPDIR: project.path('tmp') } });
        const logs = ['shaky.log', 'sound.log', 'here.log'];
        await eventually(() => logs.every((log) => existsSync(project.path(log))));
        process.kill(-Number(child.pid), 'SIGINT');
        setTimeout(() => project.write({ go: '' }), 500);
        const { code, stdout } = await done;
        expect([code, recapOf(stdout, 'shaky').ok, readdirSync(project.path('tmp'))]).to.deep.equal([99, 1, ['.keep']]);
        expect(logs.map((log) => project.read(log))).to.deep.equal(Array(3).fill('first\nended\n'));
      });

      it('stops at a second signal, and leaves the old file and nothing else during an upload', async () => {
        const { relay, project } = await fleet(play('copy: {src: large, dest: "{{ playbook_dir }}/out/file"}'));
        project.write({ large: Buffer.alloc(40_000_000), 'out/file': 'old', 'tmp/.keep': '' });
        relay.roundTripMs = 200;
        const { child, done } = project.start(['-i', 'inventory', '-l', 'shaky', 'site.yml'], {
          env: { TMPDIR: project.path('tmp') },
        });
        await eventually(() => readdirSync(project.path('out')).length > 1);
        child.kill('SIGTERM');
        child.kill('SIGINT');
        expect((await done).code).to.not.equal(0);
        await eventually(() => readdirSync(project.path('out')).length === 1, 10);
        expect([project.read('out/file'), readdirSync(project.path('tmp'))]).to.deep.equal(['old', ['.keep']]);
      });

      it('is only slowed by an sshd that drops handshakes past MaxStartups', async () => {
        const strict = await Sshd.start({ config: ['MaxStartups 2'] });
        const lines = Array.from(
          { length: 16 },
          (_, n) => `${strict.inventoryLine(`h${n}`, { sshArguments: choice })} ansible_timeout=${20 + n}`,
        );
        const project = new Project({ inventory: lines.join('\n'), 'site.yml': play('ping:') });
        const { code } = await project.run(['-i', 'inventory', '-f', '16', 'site.yml']);
        await strict.stop();
        expect([code, strict.logins(), /past MaxStartups/.test(strict.log())]).to.deep.equal([0, 16, true]);
      });

      it('names the limit of open files, and serves the hosts that fit', async () => {
        const lines = Array.from(
          { length: 40 },
          (_, n) => `${sshd.inventoryLine(`h${n}`, { sshArguments: choice })} ansible_timeout=${20 + n}`,
        );
        const project = new Project({ inventory: lines.join('\n'), 'site.yml': play('ping:', 'stat: {path: /}') });
        const { code, stdout, stderr } = await project.run(undefined, { prefix: ['prlimit', '--nofile=70:70'] });
        const faults = stdout.split('\n').filter((line) => line.startsWith('fatal:'));
        expect([code, stderr, recapOf(stdout, 'h0').ok]).to.deep.equal([4, '', 2]);
        expect(faults.filter((line) => !line.includes('ulimit -n'))).to.deep.equal([]);
      });
    });
  }

  it('runs nothing on a host whose key has changed, and goes on with the others', async () => {
    const project = new Project({ 'site.yml': play(note('ran')) });
    project.write({ known: `[127.0.0.1]:${sshd.port} ${makeKey(project.path('other'))}\n` });
    const changed = sshd.inventoryLine('changed', { sshArguments: `-o UserKnownHostsFile=${project.path('known')}` });
    project.write({ inventory: `${changed}\n${sshd.inventoryLine('sound')}\n` });
    const { code, stdout } = await project.run();
    expect(stdout).to.match(/fatal: \[changed\]: UNREACHABLE!.*Host key verification failed.*has changed/);
    expect([code, existsSync(project.path('changed.log')), project.read('sound.log')]).to.deep.equal([
      4,
      false,
      'ran\n',
    ]);
  });

  it('says at -vvv which client each host uses, and why', async () => {
    const inventory = `${sshd.inventoryLine('plain')}\n${sshd.inventoryLine('other', { sshArguments: '-o CheckHostIP=yes' })}`;
    const project = new Project({ inventory, 'site.yml': play('ping:') });
    const printed = async (flag: string) =>
      Object.values(await project.run(['-i', 'inventory', flag, 'site.yml'])).join('\n');
    expect(await printed('-vv')).to.not.include('> SSH');
    expect(await printed('-vvv'))
      .to.include('with the built-in client')
      .and.include("with the system's ssh, because of CheckHostIP in the SSH arguments");
  });

  it('ends a task at its timeout, with all that it started', async () => {
    const tasks = [
      '{shell: "sleep 60 & echo $! > pid; wait", timeout: 2, ignore_errors: true}',
      'shell: "! grep -s \'sleep) [^Z]\' /proc/$(cat pid)/stat"',
    ];
    const { code, stdout } = await new Project({
      inventory: sshd.inventoryLine('h1'),
      'site.yml': play(...tasks),
    }).run();
    expect([code, recapOf(stdout, 'h1').ignored]).to.deep.equal([0, 1]);
  });
});
