import { expect } from 'chai';
import { eventually } from '../support/hosts.js';
import { linesFrom, LOCAL_SCENARIO, LocalRole, log, play } from './local-role.js';

const TASKS = { 'tasks/main.yml': `[${log('converge')}, {command: sleep 600, when: lingers is defined}]` };
const STEPS = {
  'molecule/default/prepare.yml': play(`[${log('prepare')}]`),
  'molecule/default/side_effect.yml': play(`[${log('effect')}]`),
  'molecule/default/verify.yml': play(`[${log('verify')}]`),
};

describe("a scenario's own create.yml", () => {
  it('makes the instances of a whole test, and destroy.yml runs before and after', async () => {
    const role = new LocalRole({ ...TASKS, ...STEPS });
    const { code, stdout, stderr } = await role.test([]);

    expect({ code, stderr }, stdout).to.deep.equal({ code: 0, stderr: '' });
    expect(role.logged()).to.equal('destroy create prepare converge converge effect verify destroy');
    expect(role.workFolders()).to.deep.equal([]);
  });

  it("makes instances that last through Molecule's commands, until destroy", async () => {
    const role = new LocalRole({ ...TASKS, ...STEPS });
    const early = await role.test(['verify']);
    for (const command of ['converge', 'converge', 'prepare', 'side-effect', 'verify']) await role.test([command]);
    const listed = await role.test(['list']);
    await role.test(['destroy']);

    expect(early.stderr).to.include('the scenario default has no instances');
    expect(listed.stdout).to.match(/^default +default +ansible +prepared +one$/m);
    expect(role.logged()).to.equal('create prepare converge converge prepare effect verify destroy');
    expect(role.workFolders()).to.deep.equal([]);
  });

  it('may add an inventory file, as the ansible section of a new scenario has it', async () => {
    const role = new LocalRole({
      ...TASKS,
      'molecule/default/molecule.yml': `
ansible:
  env: {HOST: made}
  playbooks: {create: up.yml, destroy: none.yml}
  executor: {args: {ansible_playbook: ['--extra-vars=root=\${MOLECULE_EPHEMERAL_DIRECTORY}']}}
scenario: {test_sequence: [create, converge, destroy]}`,
      'molecule/default/up.yml': play(
        `[{copy: {content: "{{ lookup('env', 'HOST') }} ansible_connection=local", dest: '{{ root }}/inventory/mine'}}]`,
        'localhost',
      ),
    });
    const { code, stdout } = await role.test([]);

    expect({ code, logged: role.logged() }, stdout).to.deep.equal({ code: 0, logged: 'converge' });
    expect(stdout).to.include('ok: [made]');
  });

  it('is not needed by a sequence that only converges and cleans up', async () => {
    const role = new LocalRole({
      'molecule/default/molecule.yml': 'scenario: {test_sequence: [converge, cleanup]}',
      'molecule/default/converge.yml': play(`[${log('converge')}]`, 'localhost'),
      'molecule/default/cleanup.yml': play(`[${log('cleanup')}]`, 'localhost'),
    });

    expect([(await role.test([])).code, role.logged(), role.workFolders()]).to.deep.equal([0, 'converge cleanup', []]);
  });

  it('that fails gives one message, and leaves nothing', async () => {
    const role = new LocalRole(TASKS);
    const { code, stdout, stderr } = await role.test(['converge', '-e', 'is_full=yes']);

    expect({ code, stderr }).to.deep.equal({ code: 1, stderr: '' });
    expect(linesFrom('CREATE FAILED', stdout)).to.deep.equal([
      '  fail (web/molecule/default/create.yml:7:7)',
      '    on localhost: no room',
    ]);
    expect([role.logged(), role.workFolders()]).to.deep.equal(['create destroy', []]);
  });

  it('is undone after Ctrl-C, and keeps a second test off its instances', async () => {
    const role = new LocalRole(TASKS);
    const test = role.startTest(['-e', 'lingers=yes']);
    await eventually(() => role.logged().endsWith('converge'), 60);
    const second = await role.test([]);
    test.child.kill('SIGINT');
    const { code, stderr } = await test.done;

    expect(second.stderr).to.equal('[ERROR]: another conn3x-test is using the instances of the scenario default\n');
    expect({ code, stderr }).to.deep.equal({ code: 99, stderr: '[ERROR]: User interrupted execution\n' });
    expect([role.logged(), role.workFolders()]).to.deep.equal(['destroy create converge destroy', []]);
  });

  it('is not run when pytest is missing', async () => {
    const role = new LocalRole({
      ...TASKS,
      'molecule/default/molecule.yml': `${LOCAL_SCENARIO['molecule/default/molecule.yml']}verifier: {name: testinfra}`,
      'molecule/default/tests/test_default.py': '',
    });
    const { code, stdout, stderr } = await role.test([], { env: { PATH: role.folder } });

    expect({ code, stdout }).to.deep.equal({ code: 1, stdout: '' });
    expect(stderr).to.match(
      /^\[ERROR\]: the scenario's verifier is Testinfra, but pytest is not installed\nhint: .*\n$/,
    );
    expect([role.logged(), role.workFolders()]).to.deep.equal(['', []]);
  });

  it('runs once for all scenarios under shared_state', async () => {
    const role = new LocalRole({
      '.config/molecule/config.yml':
        'shared_state: true\nscenario: {test_sequence: [create, prepare, converge, destroy]}',
      'molecule/default/converge.yml': play('[]'),
      'molecule/a/molecule.yml': '',
      'molecule/a/prepare.yml': play(`[${log('prepare-a')}]`),
      'molecule/a/converge.yml': play(`[${log('a-{{ inventory_hostname }}')}]`),
      'molecule/b/molecule.yml': '',
      'molecule/b/converge.yml': play(`[${log('b')}]`),
    });
    const [all, one] = [await role.test(['--all']), await role.test(['-s', 'b'])];

    expect([all.code, one.code], all.stdout + all.stderr).to.deep.equal([0, 0]);
    expect([role.logged(), role.workFolders()]).to.deep.equal([
      'create prepare-a a-one b destroy create b destroy',
      [],
    ]);
  });
});
