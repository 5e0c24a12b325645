import { expect } from 'chai';
import { describeFault, UserError } from '../../src/errors/user-error.js';
import { findScenarios } from '../../src/role-test/find-scenarios.js';
import { interpolate } from '../../src/role-test/molecule/interpolate.js';
import type { TestRequest } from '../../src/role-test/request.js';
import { openRole } from '../../src/role-test/role.js';
import { RoleProject } from '../support/role.js';

const PLATFORM = 'platforms: [{name: one, image: base}]\n';

function scenarioOf(molecule: string, flags = {}, files = {}) {
  const project = new RoleProject({
    'molecule/default/molecule.yml': molecule,
    'molecule/default/converge.yml': '',
    ...files,
  });
  const request = { scenarios: [], images: [], unprivileged: false, ...flags } as unknown as TestRequest;
  return findScenarios(openRole(project.path('web')), request)[0]('/run-folder');
}

function refusalOf(molecule: string) {
  try {
    scenarioOf(molecule);
  } catch (error) {
    if (error instanceof UserError) return describeFault(error).replace(/^.*molecule\.yml:/, '');
    throw error;
  }
  return 'no refusal';
}

const wordsOf = ({ options }: { options: readonly { words: readonly string[] }[] }) =>
  options.flatMap(({ words }) => words);

describe('a Molecule scenario', () => {
  it('has its variables expanded as a shell would', () => {
    const text = '$A ${A} ${NO}| ${EMPTY-x}|${EMPTY:-x} ${NO-y} ${NO:-$A} ${NO:-${A}} $$A ^a$ ${NO:-""}';
    expect(interpolate({ path: 'file', text }, { A: 'a', EMPTY: '' }).text).to.equal('a a | |x y a a $A ^a$ ""');
  });

  const GREEDY = `
platforms:
  - name: one
    image: base
    privileged: true
    capabilities: [SYS_ADMIN]
    volumes: [/sys/fs/cgroup:/sys/fs/cgroup:rw, /var/lib/own]
    mounts: [{type: bind, source: /, target: /host}, {type: tmpfs, target: /scratch}]
    devices: [/dev/kvm]
    security_opts: [seccomp=unconfined]
    cgroupns_mode: host
    pid_mode: host
    networks: [{name: host}]
    extra_opts: [--ipc=host]
    published_ports: ['80:80']
    tmpfs: [/run]
`;

  it('gets all that it asks for', () => {
    expect(wordsOf(scenarioOf(GREEDY).platforms[0]))
      .to.have.length(14)
      .and.include.members(['--privileged', '--network=host']);
  });

  it('keeps only a plain container under --unprivileged, and is told the rest', () => {
    const { platforms, warnings } = scenarioOf(GREEDY, { unprivileged: true });

    expect(wordsOf(platforms[0])).to.deep.equal([
      '--volume=/var/lib/own',
      '--mount=type=tmpfs,target=/scratch',
      '--tmpfs=/run',
    ]);
    expect(warnings).to.have.length(1);
    expect(warnings[0].message.split('; ')).to.have.length(11).and.include('capabilities: SYS_ADMIN');
  });

  it('loses its networks to --network', () => {
    const [platform] = scenarioOf(
      'platforms: [{name: one, image: base, networks: [{name: lan}], dns_servers: [192.0.2.1]}]',
      {
        network: 'none',
      },
    ).platforms;
    expect([wordsOf(platform), platform.networks]).to.deep.equal([['--network=none'], []]);
  });

  it('has each platform copied for each of several images', () => {
    const { platforms } = scenarioOf(PLATFORM, { images: ['a/debian:12', 'alma:9'] });
    expect(platforms.map(({ name, origin, image }) => [name, origin, image])).to.deep.equal([
      ['one-debian-12', 'one', 'a/debian:12'],
      ['one-alma-9', 'one', 'alma:9'],
    ]);
  });

  it('lies over the base configuration of its repository', () => {
    const base = `${PLATFORM}provisioner: {env: {A: base, B: base}}`;
    const scenario = scenarioOf(
      'provisioner: {env: {B: $MOLECULE_SCENARIO_NAME}}',
      {},
      { '.config/molecule/config.yml': base },
    );

    expect(scenario.platforms[0].name).to.equal('one');
    expect(scenario.environment).to.include({ A: 'base', B: 'default' });
  });

  it('is told which of its settings have no effect', () => {
    const { warnings } = scenarioOf(`
platforms: [{name: one, image: base, registry: {url: mirror.test, credentials: {password: hunter2}}}]
driver: {name: podman, safe_files: [a]}
lint: yamllint .`);

    expect(warnings.map(({ message }) => message)).to.deep.equal([
      'these settings of molecule.yml have no effect: lint, driver.safe_files',
      'registry.credentials is not used: log in with the engine\'s own "login" first',
    ]);
  });

  it('may give a platform the keys that its Dockerfile reads, and no others', () => {
    const files = { 'molecule/default/Dockerfile.j2': 'FROM {{ item.image }}:{{ item.flavour }}' };

    expect(scenarioOf('platforms: [{name: one, flavour: slim}]', {}, files).platforms).to.have.length(1);
    expect(() => scenarioOf('platforms: [{name: one, privilged: true}]', {}, files)).to.throw('"privilged" is not');
  });

  for (const [molecule, refusal] of [
    [`${PLATFORM}driver: {name: default}`, 'with which a scenario makes its own hosts'],
    [`${PLATFORM}provisioner: {playbooks: {verfy: check.yml}}`, 'did you mean "verify"'],
    [`${PLATFORM}driver: {name: vagrant}`, '2:16: the driver "vagrant" is not supported'],
    [`${PLATFORM}verifier: {name: testinfra}`, '2:18: the verifier "testinfra" is not supported'],
    [`${PLATFORM}scenario: {test_sequence: [convrge]}`, 'did you mean "converge"'],
    [`${PLATFORM}provisioner: {playbooks: {converge: gone.yml}}`, 'gone.yml does not exist'],
    [`${PLATFORM}provisioner: {ansible_args: [--step]}`, '"step" is not supported in ansible_args'],
    ['platforms: [{name: one, privilged: true}]', '1:25: "privilged" is not supported in a platform'],
    ['platforms: [{image: base}]', 'a platform needs "name"'],
    ['platforms: [{name: a}, {name: a}]', 'two platforms are named "a"'],
    ['platforms: one', '1:12: "platforms" must be a list'],
    ['platforms: [{name: "${oops"}]', '1:21: expected ${NAME}'],
    ['- a list', '1:1: this file must hold a mapping'],
    ['', 'the scenario has no platforms'],
  ]) {
    it(`is refused with: ${refusal}`, () => {
      expect(refusalOf(molecule)).to.include(refusal);
    });
  }
});

describe('conn3x-test', () => {
  it('says in one message that it finds no engine, and in the JUnit file too', async () => {
    const project = new RoleProject({ 'tasks/main.yml': '' });
    const { code, stdout, stderr } = await project.test(['--junit', 'out/results.xml'], {
      env: { PATH: project.folder },
    });

    expect({ code, stdout }).to.deep.equal({ code: 1, stdout: '' });
    expect(stderr).to.match(
      /^\[ERROR\]: no container engine answers: podman is not installed; docker is not installed\nhint: .*\n$/,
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

  it('refuses a flag that would do nothing in a step', async () => {
    const { code, stderr } = await new RoleProject({ 'tasks/main.yml': '' }).test(['verify', '--drift']);
    expect({ code, stderr }).to.deep.equal({
      code: 2,
      stderr: '[ERROR]: --drift is for test and converge, not for verify\n',
    });
  });
});
