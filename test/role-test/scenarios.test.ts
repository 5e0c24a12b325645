import { expect } from 'chai';
import { parsePlaybookArguments } from '../../src/cli/test-arguments.js';
import { describeFault, UserError } from '../../src/errors/user-error.js';
import { findScenarios } from '../../src/role-test/scenario/find-scenarios.js';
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
  const request = {
    scenarios: [],
    images: [],
    unprivileged: false,
    env: { HOME: project.folder },
    parseArguments: parsePlaybookArguments,
    ...flags,
  } as unknown as TestRequest;
  const [source] = findScenarios(openRole('web', project.folder), request).values();
  return source('/run-folder');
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
      'registry.credentials is not used: log in with "podman login" or "docker login" first',
    ]);
  });

  it('may give a platform the keys that its Dockerfile reads, and no others', () => {
    const files = { 'molecule/default/Dockerfile.j2': 'FROM {{ item.image }}:{{ item.flavour }}' };

    expect(scenarioOf('platforms: [{name: one, flavour: slim}]', {}, files).warnings).to.deep.equal([]);
    expect(scenarioOf('platforms: [{name: one, colour: red}]', {}, files).warnings).to.have.length(1);
  });

  it('loads with the keys that Molecule allows and ignores, and is told of a likely misspelling', () => {
    const { warnings } = scenarioOf(`
platforms: [{name: one, image: base, port_bindings: {80: 8080}, privilged: true, hostname: false}]
provisioner: {become: true, playbooks: {check: check.yml}}
scenario: {lint_sequence: [lint]}
shared_state: false`);

    expect(warnings.map(({ message, hint }) => [message, hint])).to.deep.equal([
      ['these settings of molecule.yml have no effect: provisioner.become, provisioner.playbooks.check', undefined],
      ['these settings of molecule.yml have no effect: platforms.port_bindings', undefined],
      ['platforms.privilged has no effect', 'did you mean "privileged"?'],
    ]);
  });

  it('has its ansible section laid over its provisioner', () => {
    const { environment, files, flags, playbooks } = scenarioOf(
      `${PLATFORM}
provisioner:
  env: {A: old, B: old}
  config_options: {defaults: {forks: 3}}
  options: {become: true, vv: true, skip_tags: slow, e: {size: 1}}
ansible:
  env: {B: new}
  cfg: {defaults: {timeout: 5}}
  playbooks: {verify: other.yml}
  executor: {args: {ansible_playbook: [--diff, --limit one]}}`,
      {},
      { 'molecule/default/other.yml': '' },
    );

    expect(environment).to.include({ A: 'old', B: 'new' });
    expect(files['ansible.cfg']).to.include('forks = 3\ntimeout = 5\n');
    expect(flags.ofAll).to.deep.equal(['-vv', '--skip-tags=slow', '-e', '{"size": 1}', '--diff', '--limit', 'one']);
    expect(flags.ofConverge).to.deep.equal(['--become']);
    expect(playbooks.verify).to.match(/default\/other\.yml$/);
  });

  it('keeps only the names and groups of virtual machines under --image, and says so', () => {
    const vagrant = 'driver: {name: vagrant}\nplatforms: [{name: vm, box: debian, memory: 512, groups: [web]}]';
    const { platforms, warnings } = scenarioOf(vagrant, { images: ['base'] });

    expect(platforms).to.have.length(1);
    expect(platforms[0]).to.deep.include({ name: 'vm', image: 'base', groups: ['web'], options: [] });
    expect(warnings).to.deep.equal([{ message: 'containers stand in for the instances of the driver "vagrant"' }]);
  });

  it("runs its own create.yml under a driver of containers, unless that is a copy of the driver's", () => {
    const kindWith = (create: string) =>
      scenarioOf(`${PLATFORM}driver: {name: docker}`, {}, { 'molecule/default/create.yml': create }).driver.kind;

    expect([kindWith('- hosts: localhost'), kindWith('# {{ x | molecule_get_docker_networks }}')]).to.deep.equal([
      'playbooks',
      'containers',
    ]);
  });

  for (const [molecule, refusal] of [
    [`${PLATFORM}verifer: {name: ansible}`, '2:1: "verifer" is not supported in molecule.yml'],
    [`${PLATFORM}scenario: {test_sequence: [convrge]}`, 'did you mean "converge"'],
    [`${PLATFORM}provisioner: {playbooks: {converge: gone.yml}}`, 'gone.yml does not exist'],
    [`${PLATFORM}provisioner: {ansible_args: [--step]}`, '2:29: --step is not supported in a test'],
    ['platforms: [{image: base}]', 'a platform needs "name"'],
    ['platforms: [{name: a}, {name: a}]', 'two platforms are named "a"'],
    ['platforms: one', '1:12: "platforms" must be a list'],
    ['platforms: [{name: "${oops"}]', '1:21: expected ${NAME}'],
    ['- a list', '1:1: this file must hold a mapping'],
    ['driver: {name: docker}', 'the scenario has no platforms'],
  ]) {
    it(`is refused with: ${refusal}`, () => {
      expect(refusalOf(molecule)).to.include(refusal);
    });
  }
});
