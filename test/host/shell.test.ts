import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { expect } from 'chai';
import { UnreachableError } from '../../src/host/errors.js';
import { SHELL_TOKEN, shellIsAlive } from '../../src/host/liveness.js';
import { sh } from '../../src/host/script.js';
import { eventually, Hosts, rejection } from '../support/hosts.js';
import { Project } from '../support/project.js';
import { localShell } from './local-shell.js';
import { followsTheShellRules } from './shell-rules.js';

const childrenOf = (pid: string) => readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
const descendantsOf = (pid: string): string[] => childrenOf(pid).flatMap((child) => [child, ...descendantsOf(child)]);
const relaysOf = (pid: string) =>
  descendantsOf(pid).filter((id) => readFileSync(`/proc/${id}/comm`, 'utf8') === 'cat\n').length;

for (const words of [['/bin/sh'], ['bash', '--posix']]) {
  describe(`the persistent shell, as ${words[0]}`, () => {
    const { host, reset } = localShell(words);
    followsTheShellRules(host);

    it('starts one process for a query, and six for a command, or seven as bash', async () => {
      const [shell, bash] = (await host().query(sh`echo $$ $BASH_VERSION`)).stdout.toString().trim().split(' ');
      const counts = [];
      for (const kind of ['query', 'run'] as const) {
        const gate = new Project().path('gate');
        const wait = `: >${gate}.ready; until [ -e ${gate} ]; do :; done`;
        const running = host()[kind](['sh', '-c', wait]);
        await eventually(() => existsSync(`${gate}.ready`) && (kind === 'query' || relaysOf(shell) === 2));
        counts.push(descendantsOf(shell).length);
        writeFileSync(gate, '');
        await running;
      }
      expect(counts).to.deep.equal([1, bash ? 7 : 6]);
    });

    after(reset);
  });
}

describe('bash with an exported TMOUT', () => {
  const { host, reset } = localShell(['bash', '--posix'], () => ({ ...process.env, TMOUT: '1' }));
  after(reset);

  it("waits for a longer command, and passes the variable on to the user's", async () => {
    const [ours, users] = await Promise.all([
      host().query(sh`{ sleep 1.3; echo late; } | { read -r line; echo "$line"; }`),
      host().run(['sh', '-c', 'sleep 1.3; echo "$TMOUT"; exit 3'], { usersCommand: true }),
    ]);
    expect([ours.stdout.toString(), users.stdout.toString(), users.code]).to.deep.equal(['late\n', '1\n', 3]);
  });
});

describe('a local connection', () => {
  const LOCAL = { ansible_connection: 'local' };
  let hosts: Hosts;
  beforeEach(() => (hosts = new Hosts()));
  afterEach(() => hosts.close());

  it('refuses output past the limit, and goes on', async () => {
    const error = await rejection(hosts.access(LOCAL).run(['cat', '/dev/zero']));
    expect(error.message).to.equal('the command printed more than 128 MiB');
    expect(await hosts.tell(LOCAL, ['echo', 'next'])).to.equal('next');
  });

  it('does not send a command again when its shell dies, but does a query', async () => {
    const project = new Project();
    const dieOnce = (name: string) =>
      sh`echo ran >> ${project.path(name)}; [ "$(wc -l < ${project.path(name)})" -gt 1 ] || kill -9 $$`;
    const error = await rejection(hosts.access(LOCAL).run(dieOnce('command'), { leavesNothing: true }));
    await hosts.access(LOCAL).query(dieOnce('query'));
    expect(error).to.be.instanceOf(UnreachableError);
    expect([project.read('command'), project.read('query')]).to.deep.equal(['ran\n', 'ran\nran\n']);
  });

  it('lets hosts that share a machine run at once', async () => {
    const { folder } = new Project();
    const meet = (mine: string, theirs: string) =>
      hosts.access(LOCAL).run(sh`: > ${mine}; until [ -e ${theirs} ]; do sleep 0.02; done`, { cwd: folder });
    const outcomes = await Promise.all([meet('a', 'b'), meet('b', 'c'), meet('c', 'a')]);
    expect(outcomes.map(({ code }) => code)).to.deep.equal([0, 0, 0]);
  });

  it("shows another run whether this one's shells are alive", async () => {
    const other = new Hosts();
    const token = (await other.access(LOCAL).query(sh`printf %s ${SHELL_TOKEN}`)).stdout.toString();
    const alive = async () => (await hosts.access(LOCAL).query(shellIsAlive(sh`${token}`))).code === 0;
    expect(await alive()).to.equal(true);
    await other.close();
    await eventually(async () => !(await alive()));
  });
});
