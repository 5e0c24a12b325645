import { chmodSync, existsSync } from 'node:fs';
import { expect } from 'chai';
import { differenceOf } from '../../src/cli/compare/differences.js';
import { encrypt } from '../../src/vault/keyring.js';
import { Project } from '../support/project.js';
import { shellWords } from './commands.js';

const SITE = `
- hosts: web
  gather_facts: false
  vars: {ansible_python_interpreter: /usr/bin/python3}
  roles: [app]
  tasks:
    - {name: Never for real, command: touch ran}
    - {name: Lines, lineinfile: {path: file, line: "{{ item }}"}, loop: [old, new], notify: restart}
    - include_tasks: more.yml
    - {name: Ignored, fail: , ignore_errors: true}
  handlers: [{name: restart, debug: }]
`;

// Only Ansible gets a callback of this name, so the tools see different values.
const PLANTED = `
- hosts: web
  gather_facts: false
  vars:
    ansible_python_interpreter: /usr/bin/python3
    tool: "{{ 'theirs' if lookup('env', 'ANSIBLE_STDOUT_CALLBACK') else 'ours' }}"
  vars_files: [vault.yml]
  tasks:
    - {name: Same, debug: }
    - {name: Status, debug: , changed_when: tool == 'ours' and inventory_hostname == 'h2'}
    - {name: Diff, copy: {content: "{{ tool }} {{ token }}\\n", dest: absent}}
`;

function project(site: string) {
  const made = new Project({
    'site.yml': site,
    'more.yml': '- {name: Included, copy: {content: "{{ inventory_hostname }}", dest: file}}\n',
    'roles/app/tasks/main.yml': '- {name: In a role, debug: }\n',
    'roles/app/meta/argument_specs.yml': 'argument_specs: {main: {options: {}}}\n',
    'vault.yml': encrypt(Buffer.from('token: PLANTED-token'), { label: 'default', password: Buffer.from('key') }),
    password: 'key',
    file: 'old\n',
    'bin/ansible-playbook': `#!/bin/sh\nexec ${shellWords('playbook')} "$@"\n`,
  });
  chmodSync(made.path('bin/ansible-playbook'), 0o755);
  return made;
}

const compare = (made: Project, path: string, ...flags: string[]) =>
  made.run(['-i', 'inventory', 'site.yml', '--vault-password-file', 'password', '--compare-with-ansible', ...flags], {
    env: { PATH: `${made.path('bin')}:${path}` },
  });

describe('--compare-with-ansible', () => {
  const reference = () => {
    const bin = process.env.CONN3X_TEST_ANSIBLE_220;
    if (!bin) throw new Error("This test needs ansible-core 2.20's bin directory in CONN3X_TEST_ANSIBLE_220");
    return `${bin}:/usr/bin:/bin`;
  };

  it('finds nothing where both tools agree, and changes nothing [needs ansible-core]', async () => {
    const made = project(SITE);
    const { code, stdout, stderr } = await compare(made, reference());
    expect([code, stdout], stderr).to.deep.equal([0, 'No difference in 14 results on 2 hosts.\n']);
    expect([made.read('file'), existsSync(made.path('ran'))]).to.deep.equal(['old\n', false]);
  }).timeout(180_000);

  it('finds a planted status and a planted diff, and masks secrets [needs ansible-core]', async () => {
    const { code, stdout } = await compare(project(PLANTED), reference());
    expect(stdout.split('\n')).to.deep.equal([
      'TASK Status (site.yml:10)',
      '  h2',
      '    Ansible: ok',
      '    Conn3x:  changed',
      '',
      'TASK Diff (site.yml:11)',
      '  h1, h2',
      '    Ansible: changed, with this diff',
      '      +theirs ********',
      '    Conn3x:  changed, with this diff',
      '      +ours ********',
      '',
      '3 differences in 6 results on 2 hosts.',
      '',
    ]);
    expect(code).to.equal(10);
  }).timeout(180_000);

  it('counts a diff that only Ansible shows, and not one that only Conn3x shows', () => {
    const plain = { status: 'changed', items: [], diffs: [] };
    const withDiff = { ...plain, diffs: [{ before: 'a\n', after: 'b\n' }] };
    expect(differenceOf({ ansible: plain, conn3x: withDiff }, undefined)).to.equal(undefined);
    expect(differenceOf({ ansible: withDiff, conn3x: plain }, undefined)).to.include('Conn3x:  changed, with no diff');
  });

  it('never takes Conn3x for Ansible', async () => {
    const { code, stderr } = await compare(project(SITE), '/absent');
    expect(stderr).to.include('found no working ansible-playbook');
    expect(code).to.equal(1);
  });

  it('refuses a flag that Ansible lacks', async () => {
    const { code, stderr } = await compare(project(SITE), '/absent', '--notify', 'restart');
    expect([code, stderr]).to.deep.equal([2, '[ERROR]: --compare-with-ansible cannot be used with --notify\n']);
  });
});
