import { expect } from 'chai';
import { Project } from '../support/project.js';

const play = (rest: string) => `- hosts: web\n  gather_facts: false\n${rest}`;
const ask = (flag: string, files: Record<string, string>) =>
  new Project(files).run(['-i', 'inventory', 'site.yml', flag]);

describe('--check-compat', () => {
  it('lists each module with its places, and exits with 0 if nothing is missing', async () => {
    const { code, stdout } = await ask('--check-compat', {
      'site.yml': play('  tasks:\n    - ping:\n    - mine:\n    - ping:\n'),
      'library/mine': '#!/bin/sh\n# WANT_JSON\n',
    });

    expect(code).to.equal(0);
    expect(stdout.trim().split('\n')).to.deep.equal([
      'Native:',
      '  module ping',
      '      site.yml:4:7',
      '      site.yml:6:7',
      '',
      "Bridged to the host's Python:",
      '  module mine',
      '      site.yml:5:7',
      '',
      'Nothing is missing.',
    ]);
  });

  it('looks into the templates, variables and tasks that are chosen only at run time', async () => {
    const { code, stdout } = await ask('--check-compat', {
      'site.yml': play('  vars_files: [more.yml]\n  roles: [app]\n'),
      'more.yml': 'a: "{{ 1 | in_vars_file }}"\n',
      'group_vars/web.yml': 'b: "{{ 1 | in_inventory }}"\n',
      'roles/app/tasks/main.yml': '- include_tasks: "setup-{{ family }}.yml"\n',
      'roles/app/tasks/setup-Debian.yml': '- ping: { dta: 1 }\n',
      'roles/app/vars/Debian.yml': 'c: "{{ 1 | in_role_vars }}"\n',
      'roles/app/templates/etc/app.j2': 'one\r\ntwo\r\n{{ lookup("in_template") }}\r\n',
    });

    expect(code).to.equal(4);
    expect(stdout.trim().split('\n').slice(0, -2)).to.deep.equal([
      'Missing:',
      '  filter in_inventory',
      '      group_vars/web.yml:1:5',
      '  filter in_role_vars',
      '      roles/app/vars/Debian.yml:1:5',
      '  filter in_vars_file',
      '      more.yml:1:5',
      '  lookup in_template',
      '      roles/app/templates/etc/app.j2:3:11',
      '  module ping: Unsupported parameters for (ping) module: dta (did you mean "data"?)',
      '      roles/app/tasks/setup-Debian.yml:1:3',
    ]);
  });

  it('does not vouch for an include that it could not open', async () => {
    const { stdout } = await ask('--check-compat', {
      'site.yml': play('  tasks:\n    - include_role: name={{ x }}\n'),
    });

    expect(stdout).to.include('site.yml:4:7: its target is known only when it runs');
    expect(stdout).to.include('Nothing is missing in what was looked into.');
  });
});

describe('--syntax-check', () => {
  it('passes what Ansible passes, and warns of what a run would be refused for', async () => {
    const { code, stderr } = await ask('--syntax-check', {
      'site.yml': play('  tasks:\n    - debug: msg={{ 1 | mine }}\n    - ping: { dta: 1 }\n    - magic:\n'),
      'action_plugins/magic.py': '',
    });

    expect(code).to.equal(0);
    expect(stderr).to.match(
      /refused: there is no filter named "mine"[^]*refused: Unsupported[^]*refused: 'magic' needs/,
    );
  });

  it('fails for a module that cannot be found', async () => {
    const { code, stderr } = await ask('--syntax-check', { 'site.yml': play('  tasks:\n    - absent:\n') });

    expect(code).to.equal(4);
    expect(stderr).to.include("couldn't resolve module/action 'absent'");
  });
});
