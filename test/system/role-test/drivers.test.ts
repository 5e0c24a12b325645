import { basename, delimiter } from 'node:path';
import { expect } from 'chai';
import { attempt, buildImages, exactImage, IMAGES } from '../../support/lab/index.js';
import { inLab, LabRole, stepsRun } from './lab-role.js';

const ROLE = {
  'tasks/main.yml': '- {copy: {content: "{{ colour }}\\n", dest: /etc/site}}',
  'molecule/default/converge.yml': '- {hosts: web, gather_facts: false, roles: [web]}',
};

const TESTS = `import os
import pytest
from testinfra.utils.ansible_runner import AnsibleRunner

testinfra_hosts = AnsibleRunner(os.environ["MOLECULE_INVENTORY_FILE"]).get_hosts("web")

def test_site(host):
    assert host.file("/etc/site").content_string == host.ansible.get_variables()["colour"] + "\\n"

def test_user(host):
    assert host.user().name == "nobody"

@pytest.mark.skip
def test_later(host):
    pass
`;

/** A scenario as `molecule init scenario` lays it out, whose own playbooks start a container. */
const ownContainer = () => ({
  ...ROLE,
  'molecule/default/molecule.yml': `
ansible:
  executor:
    backend: ansible-playbook
    args: {ansible_playbook: [--diff, '--inventory=\${MOLECULE_SCENARIO_DIRECTORY}/inventory.yml']}`,
  'molecule/default/inventory.yml': `
web:
  hosts: {one: {ansible_host: "{{ lookup('env', 'HOME') | basename }}"}}
  vars: {ansible_connection: containers.podman.podman, colour: red}`,
  'molecule/default/create.yml': `
- hosts: localhost
  gather_facts: false
  tasks:
    - command: podman run -d --network=none --stop-timeout=0 --name {{ hostvars.one.ansible_host }} ${exactImage(IMAGES.debian)} sleep 600`,
  'molecule/default/destroy.yml': `
- {hosts: localhost, gather_facts: false, tasks: [command: 'podman rm --force --ignore {{ hostvars.one.ansible_host }}']}`,
});

describe('conn3x-test with other drivers and verifiers', () => {
  before(() => buildImages());

  it('runs a Vagrant scenario in a container, and puts the results of Testinfra in the summary and in JUnit', async () => {
    const role = new LabRole({
      ...ROLE,
      'molecule/default/molecule.yml': `
driver: {name: vagrant, provider: {name: virtualbox}}
platforms: [{name: vm, box: debian/bookworm64, memory: 512, groups: [web]}]
provisioner: {connection_options: {ansible_user: vagrant}, inventory: {group_vars: {web: {colour: red}}}}
verifier: {name: testinfra}`,
      'molecule/default/tests/test_default.py': TESTS,
    });
    // Debian's own pytest and ansible-inventory.
    const env = { LANG: 'C.UTF-8', PATH: ['/usr/bin', process.env.PATH].join(delimiter) };
    const { code, stdout, stderr } = await role.test([...inLab(), '--junit', 'results.xml'], { env });

    expect({ code, stderr }, stdout).to.deep.equal({
      code: 1,
      stderr: '[WARNING]: containers stand in for the instances of the driver "vagrant"\n',
    });
    expect(stdout).to.include('web/default: FAILED at verify\n  Testinfra: 1 passed, 1 failed, 1 skipped\n');
    expect(stdout.slice(stdout.indexOf('VERIFY FAILED'))).to.match(
      /^ {2}test_user\[ansible:\/\/vm\] \(web\/molecule\/default\/tests\/test_default\.py:10:1\)\n {4}AssertionError: assert 'root' == 'nobody'$/m,
    );
    expect(role.read('results.xml')).to.include(
      '<testsuite name="web/default: verify" tests="3" failures="1" errors="0" skipped="1"',
    );
    expect(await role.containers()).to.deep.equal([]);
  });

  it("converges the container that a scenario's own create.yml starts, and has destroy.yml remove it", async () => {
    const role = new LabRole(ownContainer());
    const { code, stdout, stderr } = await role.test([]);

    expect({ code, stderr }, stdout).to.deep.equal({ code: 0, stderr: '' });
    expect(stepsRun(stdout).join(' ')).to.equal('destroy syntax create converge idempotence destroy');
    expect(stdout).to.include('+red\n').and.include('changed: [one]');
    expect((await attempt(['podman', 'container', 'exists', basename(role.folder)])).code).to.equal(1);
  });

  it('runs no create.yml under --unprivileged, and with an image makes a container for each host of the inventory', async () => {
    const role = new LabRole(ownContainer());
    const [refused, run] = [await role.test(['--unprivileged']), await role.test(inLab())];

    expect([refused.code, refused.stdout, run.code], run.stdout + run.stderr).to.deep.equal([1, '', 0]);
    expect(refused.stderr).to.include('provides its own instances').and.include('add --image');
    expect(run.stderr).to.include("the scenario's create.yml and destroy.yml are not run");
    expect(run.stdout).to.include('changed: [one]').and.not.include('PLAY [localhost]');
  });
});
