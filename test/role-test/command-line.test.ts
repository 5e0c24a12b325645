import { expect } from 'chai';
import { RoleProject } from '../support/role.js';

describe('conn3x-test', () => {
  it('says in one message that it finds no engine, and in the JUnit file too', async () => {
    const project = new RoleProject({ 'tasks/main.yml': '' });
    const { code, stdout, stderr } = await project.test(['--junit', 'out/results.xml'], {
      env: { PATH: project.folder },
    });

    expect({ code, stdout }).to.deep.equal({ code: 1, stdout: '' });
    expect(stderr).to.match(
      /^\[ERROR\]: no container engine is available: podman is not installed; docker is not installed\nhint: .*\n$/,
    );
    expect(project.read('out/results.xml')).to.include('failures="1"');
  });

  it('says before any work that the JUnit file cannot be written', async () => {
    const { code, stdout, stderr } = await new RoleProject({ 'tasks/main.yml': '' }).test([
      '--junit',
      '/dev/null/a/b.xml',
    ]);

    expect({ code, stdout }).to.deep.equal({ code: 1, stdout: '' });
    expect(stderr).to.match(/^\[ERROR\]: cannot write \/dev\/null\/a\/b\.xml: .*\n$/);
  });

  it('shows where a molecule.yml is broken', async () => {
    const { code, stderr } = await new RoleProject({
      'molecule/default/molecule.yml': 'platforms:\n  - name: [\n',
    }).test([]);

    expect(code).to.equal(4);
    expect(stderr).to.match(/^\[ERROR\]: web\/molecule\/default\/molecule\.yml:\d+:\d+: /);
  });

  for (const [args, message] of [
    [['verify', '--drift'], '--drift is for test and converge, not for verify'],
    [
      ['lint'],
      'conn3x-test has no lint command\nhint: run ansible-lint; "conn3x-test syntax" checks the task files and templates',
    ],
    [['--', '--step'], '--step is not supported in a test'],
    [['--min-coverage', '0.8'], '--min-coverage must be a percentage, such as 80, not "0.8"'],
    [
      ['--ansible-version', '9'],
      '--ansible-version must be a version of ansible-core, such as 2.16 or 2.20.3, not "9"',
    ],
  ] as const) {
    it(`refuses ${args.join(' ')}`, async () => {
      const { code, stderr } = await new RoleProject({ 'tasks/main.yml': '' }).test([...args]);
      expect({ code, stderr }).to.deep.equal({ code: 2, stderr: `[ERROR]: ${message}\n` });
    });
  }

  it('adds the playbooks of a test with init, and leaves one that is there', async () => {
    const role = new RoleProject({ 'tasks/main.yml': '', 'tests/verify.yaml': '# mine' });
    const { code, stdout } = await role.test(['init']);

    expect({ code, stdout }).to.deep.equal({
      code: 0,
      stdout: 'Created web/tests/prepare.yml\nCreated web/tests/converge.yml\nKept web/tests/verify.yaml\n',
    });
    expect(role.read('web/tests/verify.yaml')).to.equal('# mine');
  });

  it('lists every scenario, and says what a driver of virtual machines needs', async () => {
    const role = new RoleProject({
      'molecule/default/molecule.yml': 'platforms: [{name: a}, {name: b}]\nverifier: {name: testinfra}',
      'molecule/default/converge.yml': '',
      'molecule/vm/molecule.yml': 'driver: {name: vagrant}\nplatforms: [{name: box}]',
      'molecule/vm/converge.yml': '',
    });
    const noEngine = { env: { PATH: role.folder } };

    expect((await role.test(['list'], noEngine)).stdout.split('\n')).to.deep.equal([
      'SCENARIO  DRIVER                   VERIFIER   STATE        INSTANCES',
      'default   containers               testinfra  not created  a, b',
      'vm        vagrant (needs --image)  ansible    not created  box',
      '',
    ]);
    expect((await role.test(['-s', 'vm'], noEngine)).stderr).to.match(
      /1:16: the driver "vagrant" is not supported\n.*\n.*\nhint: add --image/,
    );
  });
});
