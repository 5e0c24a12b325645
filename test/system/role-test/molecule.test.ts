import { mkdirSync, symlinkSync } from 'node:fs';
import { expect } from 'chai';
import { buildImages, createNetwork, exactImage, IMAGES, output } from '../../support/lab/index.js';
import { inLab, LabRole, stepsRun } from './lab-role.js';

const play = (tasks: string, hosts = 'all') => `- hosts: ${hosts}\n  gather_facts: false\n  tasks: ${tasks}\n`;
const note = (word: string) => play(`[{shell: echo ${word} >> /etc/steps}]`);

const FULL = {
  'meta/main.yml': 'galaxy_info: {author: acme, role_name: site}',
  'tasks/main.yml': `
- {copy: {content: "{{ colour }} {{ size }}", dest: /etc/site}}
- {shell: echo converge >> /etc/steps, tags: molecule-idempotence-notest}
- {fail: , tags: molecule-notest}
`,
  'molecule/full/molecule.yml': `
driver: {name: docker}
platforms:
  - name: \${FIRST:-front}
    image: nowhere/centos:7
    command: \${MOLECULE_DOCKER_COMMAND:-""}
    privileged: true
    volumes: [/sys/fs/cgroup:/sys/fs/cgroup:rw]
    pre_build_image: true
    groups: [fronts]
    env: {INSIDE: a b}
  - {name: back, image: nowhere/centos:7, command: sleep infinity}
provisioner:
  name: ansible
  env: {FLAVOUR: \${FLAVOUR}-cream}
  config_options: {defaults: {ansible_managed: by the scenario}}
  playbooks: {side_effect: effect.yml}
  inventory:
    group_vars: {all: {colour: grey, size: '{{ 1 + 1 }}'}, fronts: {colour: red}}
    host_vars: {back: {size: 9}}
scenario:
  test_sequence: [destroy, create, prepare, converge, idempotence, side_effect, verify, verify second.yml, cleanup, destroy]
`,
  'molecule/full/prepare.yml': note('prepare'),
  'molecule/full/converge.yml': '- {hosts: fronts, roles: [acme.site]}\n- {hosts: back, roles: [web]}',
  'molecule/full/effect.yml': note('effect'),
  'molecule/full/verify.yml': play(`
    - {shell: 'echo $(cat /etc/steps /etc/site) $(uname -n) $(cat /proc/1/comm) $INSIDE', register: seen}
    - {debug: {msg: 'saw {{ seen.stdout }}'}}`),
  'molecule/full/second.yml': play(
    `[{debug: {msg: "saw {{ lookup('env', 'FLAVOUR') }} {{ molecule_yml.driver.name }} {{ lookup('template', 'm.j2') }}"}}]`,
    'back',
  ),
  'molecule/full/m.j2': '{{ ansible_managed }}',
  'molecule/full/cleanup.yml': note('cleanup'),
};

const needing = (source: string) => ({
  'molecule/default/molecule.yml': 'platforms: [{name: one}]\nscenario: {test_sequence: [dependency, syntax]}',
  'molecule/default/converge.yml': '- {hosts: all, roles: [acme.base]}',
  'molecule/default/requirements.yml': `- {name: acme.base, src: "${source}"}`,
  'molecule/default/collections.yml': 'collections: [community.general]',
});

describe('conn3x-test with Molecule', () => {
  before(() => buildImages());

  it('follows a scenario as it is written', async () => {
    const role = new LabRole(FULL);
    const { code, stdout, stderr } = await role.test([...inLab(), '-s', 'full'], { env: { FLAVOUR: 'ice' } });

    expect(code, stdout + stderr).to.equal(0);
    expect(stepsRun(stdout).join(' ')).to.equal(
      'create prepare converge idempotence side_effect verify verify cleanup destroy',
    );
    expect(stdout.match(/(?<="saw ).*(?=")/g)).to.have.members([
      'prepare converge effect red 2 front systemd a b',
      'prepare converge effect grey 9 back sleep',
      'ice-cream docker by the scenario',
    ]);
    expect(stderr).to.equal(
      '[WARNING]: --unprivileged dropped from front: privileged: true; volumes: /sys/fs/cgroup:/sys/fs/cgroup:rw\n',
    );
    expect(await role.containers('full')).to.deep.equal([]);
  });

  it('runs every scenario with --all, and cleans up after one that fails', async () => {
    const molecule = 'platforms: [{name: one, command: sleep infinity}]';
    const role = new LabRole({
      'molecule/bad/molecule.yml': molecule,
      'molecule/bad/converge.yml': play('[{fail: {msg: broken}}]'),
      'molecule/bad/cleanup.yml': note('cleanup'),
      'molecule/good/molecule.yml': molecule,
      'molecule/good/converge.yml': play('[]'),
    });
    const { code, stdout } = await role.test([...inLab(), '--all']);

    expect(code).to.equal(1);
    expect(stdout).to.include('==> web/bad: cleanup').and.include('web/bad: FAILED at converge\n\nweb/good: passed\n');
    expect(stdout).to.match(/on one: broken\n$/);
  });

  it("builds a scenario's Dockerfile, and joins platforms on a network of their own", async () => {
    const platform = `image: "${exactImage(IMAGES.debian)}", network_mode: none`;
    const joined = (
      address: string,
    ) => `image: "${exactImage(IMAGES.debian)}", pre_build_image: true, command: sleep infinity,
      networks: [{name: lan, ipv4_address: ${address}}]`;
    const role = new LabRole({
      'molecule/default/molecule.yml': `platforms:
  - {name: built, ${platform}, word: hello}
  - {name: a, ${joined('192.0.2.10')}, docker_networks: [{name: lan, internal: true, ipam_config: [{subnet: 192.0.2.0/24}]}]}
  - {name: b, ${joined('192.0.2.11')}}`,
      'molecule/default/Dockerfile.j2':
        'FROM {{ item.image }}\nRUN echo {{ item.word }} > /word && rm /lib/systemd/systemd',
      'molecule/default/converge.yml':
        play('[{command: grep hello /word, changed_when: false}]', 'built') +
        play('[{command: busybox arping -c 1 -w 20 -I eth0 192.0.2.11, changed_when: false}]', 'a'),
    });
    // The bridge and its firewall rules are made in a namespace of this test.
    const network = await createNetwork();
    const { code, stdout, stderr } = await role
      .test(['--engine', 'podman', '--unprivileged'], { prefix: network.prefix })
      .finally(() => network.remove());

    expect(code, stdout + stderr).to.equal(0);
    expect(stdout).to.match(/^built \(.*\) is up$/m);
  });

  it("runs a collection's scenario, with podman where its driver's engine does not answer", async () => {
    const role = new LabRole({
      'galaxy.yml': '{namespace: acme, name: tools}',
      '.env.yml': 'SHAPE: round',
      'roles/site/tasks/main.yml': `
- {debug: {msg: 'saw {{ colour }} {{ shape }} {{ ansible_connection }}'}}
- {fail: , tags: slow}`,
      'vars/all.yml': 'colour: blue',
      'extensions/molecule/default/molecule.yml': `
driver: {name: docker}
platforms: [{name: one, image: "${exactImage(IMAGES.debian)}", command: sleep infinity, network_mode: none}]
provisioner:
  inventory: {links: {group_vars: ../../../vars}}
  options: {skip-tags: slow}
  ansible_args: [-e, shape=$SHAPE]
scenario: {test_sequence: [create, converge, destroy]}`,
      'extensions/molecule/default/converge.yml': '- {hosts: all, gather_facts: false, roles: [acme.tools.site]}',
    });
    const { code, stdout, stderr } = await role.test(['--unprivileged']);

    expect({ code, stderr }, stdout).to.deep.equal({ code: 0, stderr: '' });
    expect(stdout).to.include('"saw blue round containers.podman.podman"');
  });

  it('installs a missing role with ansible-galaxy', async () => {
    const base = new LabRole({ 'meta/main.yml': 'galaxy_info: {author: acme}', 'tasks/main.yml': '' });
    await output(['tar', '-C', base.folder, '-czf', base.path('base.tar.gz'), 'web']);
    const role = new LabRole(needing(`file://${base.path('base.tar.gz')}`), { LANG: 'C.UTF-8' });
    const { code, stdout, stderr } = await role.test(inLab(), { prefix: ['unshare', '--net'] });

    expect(code, stdout + stderr).to.equal(0);
    expect(stdout)
      .to.include('acme.base was installed successfully')
      .and.include('Already installed: community.general');
  });

  it('names what is missing where there is no ansible-galaxy', async () => {
    const role = new LabRole(needing('acme.base'));
    mkdirSync(role.path('bin'));
    symlinkSync((await output(['sh', '-c', 'command -v podman'])).trim(), role.path('bin/podman'));
    const { code, stderr } = await role.test(inLab(), { env: { PATH: role.path('bin') } });

    expect(code).to.equal(1);
    expect(stderr).to.include('requirements.yml are missing: acme.base; ansible-galaxy is not installed');
  });
});
