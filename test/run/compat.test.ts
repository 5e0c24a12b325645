import { expect } from 'chai';
import { filters, lookup, SITE } from '../plugins/cores.js';
import { Project } from '../support/project.js';

const play = (rest: string) => `- hosts: web\n  gather_facts: false\n${rest}`;
const ask = (flag: string, files: Record<string, string>) =>
  new Project(files).run(['-i', 'inventory', 'site.yml', flag]);

/** The report, without the line that says which version is followed. */
const report = (stdout: string) =>
  stdout
    .trim()
    .split('\n')
    .filter((line) => !/^(Following|No config file|Using) /.test(line));

describe('--check-compat', () => {
  const complete = {
    'site.yml': play('  tasks:\n    - ping:\n    - mine:\n    - ping: { old: "{{ x | d(omit) }}" }\n'),
    'library/mine': '#!/bin/sh\n# WANT_JSON\n',
  };

  it('gives only its verdict and the version that is followed if nothing is missing', async () => {
    const { code, stdout } = await new Project(complete).run([...SITE, '--check-compat'], {
      env: { CONN3X_ANSIBLE_VERSION: '2.16.3' },
    });

    expect(code).to.equal(0);
    expect(stdout.trim()).to.equal(
      'Nothing is missing.\nFollowing ansible-core 2.16.3, as the setting ansible_version says.',
    );
  });

  it('lists what works under -v', async () => {
    const { stdout } = await new Project(complete).run([...SITE, '--check-compat', '-v']);

    expect(stdout.match(/^Following ansible-core/gm)).to.have.length(1);
    expect(report(stdout)).to.deep.equal([
      'Nothing is missing.',
      '',
      "Bridged to the host's Python:",
      '  module mine',
      '      site.yml:5:7',
      '',
      'Native:',
      '  module ping',
      '      site.yml:4:7',
      '      site.yml:6:7',
    ]);
  });

  it('looks into the templates, variables and tasks that are chosen only at run time', async () => {
    const { code, stdout } = await ask('--check-compat', {
      'site.yml': play(
        '  vars_files: [more.yml]\n  roles: [app]\n  tasks:\n    - template: src={{ x }}.j2 dest=x\n    - include_vars: late.yml\n',
      ),
      'more.yml': 'a: "{{ 1 | in_vars_file }}"\n',
      'vars/late.yml': 'a: "{{ 1 | in_included_vars }}"\n',
      'group_vars/web.yml': 'b: "{{ 1 | in_inventory }}"\n',
      'templates/outer.j2': '{% include "parts/inner" %}',
      'parts/inner': '{{ 1 is in_include }}',
      'roles/app/tasks/main.yml': '- include_tasks: "setup-{{ family }}.yml"\n',
      'roles/app/tasks/setup-Debian.yml': '- ping: { dta: 1 }\n',
      'roles/app/vars/Debian.yml': 'c: "{{ 1 | in_role_vars }}"\n',
      'roles/app/templates/etc/app.j2': 'one\r\ntwo\r\n{{ lookup("in_template") }}\r\n',
    });

    expect(code).to.equal(4);
    expect(report(stdout).map((line) => line.replace(': there is no plugin of that name', ''))).to.deep.equal([
      '7 things are missing.',
      '',
      'Missing:',
      '  filter in_included_vars',
      '      vars/late.yml:1:5',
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
      '  test in_include',
      '      parts/inner:1:9',
    ]);
  });

  it('finds syntax errors in arguments, conditions, variables and template files, by their own delimiters', async () => {
    const { code, stdout } = await ask('--check-compat', {
      'site.yml': play(
        [
          '  vars: { a: "{{ 1 + }}" }',
          '  tasks:',
          '    - { debug: { msg: "{% if %}" }, when: "x ==" }',
          '    - assert: { that: "(1" }',
          '    - template: { src: broken.j2, dest: x }',
          '    - template: { src: go.j2, dest: x, variable_start_string: "[[", variable_end_string: "]]" }\n',
        ].join('\n'),
      ),
      'templates/broken.j2': 'one\n{% for x in y %}{% endif %}\n',
      'templates/go.j2': '{{ .Name }} [[ name ]]\n',
    });
    const lines = report(stdout).flatMap((line) => /^ {6}(\S+:\d+):/.exec(line)?.[1] ?? []);

    expect(code).to.equal(4);
    expect(lines.toSorted()).to.deep.equal([
      'site.yml:3',
      'site.yml:5',
      'site.yml:5',
      'site.yml:6',
      'templates/broken.j2:2',
    ]);
  });

  it('covers the settings and the inventory', async () => {
    const { code, stdout } = await new Project({
      'site.yml': play('  strategy: acme.tools.fast\n  tasks:\n    - { ping: , connection: lxd }\n'),
      inventory: '[web]\nh1 ansible_connection=winrm\nh2 ansible_become_method="{{ how }}" how=pbrun\n',
      'ansible.cfg':
        '[defaults]\ncallbacks_enabled = acme.tools.audit\nfact_caching = acme.tools.store\nenable_task_debugger = yes\n',
    }).run([...SITE, '-i', 'absent.ini', '--check-compat']);

    expect(code).to.equal(4);
    for (const line of [
      'callback acme.tools.audit: there is no plugin of that name (the collection acme.tools is not installed',
      'cache acme.tools.store: there is no plugin',
      'setting enable_task_debugger: it is unsupported',
      'inventory: Unable to parse absent.ini',
      'the connection "winrm" is not supported',
      'the connection "lxd" is not supported',
      'the become method "pbrun" is not supported',
      'the strategy "acme.tools.fast" is not supported',
    ]) {
      expect(stdout).to.include(line);
    }
  });

  it('loads the Python plugins that are used, and calls none [needs ansible-core]', async () => {
    const { code, stdout } = await ask('--check-compat', {
      'site.yml': play(
        '  tasks:\n    - magic: { a: "{{ 1 | mine }}{{ 1 | needy }}{{ lookup(\'unused\') }}" }\n    - broken:\n',
      ),
      'filter_plugins/mine.py': filters('"mine": exit'),
      'filter_plugins/needy.py': filters('"needy": str', 'import no_such_library'),
      'lookup_plugins/unused.py': lookup('os._exit(1)'),
      'action_plugins/magic.py': 'from ansible.plugins.action.normal import ActionModule\n',
      'action_plugins/broken.py': 'raise OSError("no licence")\n',
    });

    expect(code).to.equal(4);
    expect(report(stdout).filter((line) => /^ {2}\S/.test(line))).to.deep.equal([
      '  action broken: OSError: no licence (action_plugins/broken.py:1)',
      "  filter needy: ModuleNotFoundError: No module named 'no_such_library' (filter_plugins/needy.py:1) (install that library for the Python that ansible-core is installed under)",
    ]);
  });

  it('does not vouch for an include that it could not open', async () => {
    const { code, stdout } = await ask('--check-compat', {
      'site.yml': play('  tasks:\n    - include_role: name={{ x }}\n'),
    });

    expect(code).to.equal(0);
    expect(report(stdout)).to.deep.equal([
      'Nothing is missing in what could be checked.',
      '',
      'Not checked:',
      '  include_role: its target is known only when it runs',
      '      site.yml:4:7',
    ]);
  });
});

describe('--syntax-check', () => {
  it('passes what Ansible passes, and warns of what a run would be refused for', async () => {
    const { code, stderr } = await ask('--syntax-check', {
      'site.yml': play('  tasks:\n    - debug: msg={{ 1 | mine }}\n    - ping: { dta: 1 }\n'),
    });

    expect(code).to.equal(0);
    expect(stderr).to.match(/refused: there is no filter named "mine"[^]*refused: Unsupported/);
  });

  it('fails for a module that cannot be found', async () => {
    const { code, stderr } = await ask('--syntax-check', { 'site.yml': play('  tasks:\n    - absent:\n') });

    expect(code).to.equal(4);
    expect(stderr).to.include("couldn't resolve module/action 'absent'");
  });
});
