import { expect } from 'chai';
import { Project } from '../support/project.js';

/** Enough of an ansible-core to resolve names with. */
const CORE = {
  'core/release.py': '__version__ = "2.20.3"\n',
  'core/module_utils/basic.py': '',
  'core/config/ansible_builtin_runtime.yml':
    'plugin_routing:\n  modules:\n    pacman:\n      redirect: acme.arch.pacman\n',
};

/** The exit codes of `--syntax-check` and of a run, for a module behind a condition that is false. */
async function verdicts(module: string, { hasCore = true, how = 'import_tasks' } = {}) {
  const project = new Project({
    ...(hasCore && CORE),
    'site.yml': `- {hosts: h1, gather_facts: false, tasks: [${how}: inner.yml]}`,
    'inner.yml': `- {${module}: {}, when: false}`,
  });
  const options = { env: { CONN3X_ANSIBLE_CORE: project.path('core') } };
  const check = await project.run(['-i', 'inventory', 'site.yml', '--syntax-check'], options);
  expect(check.stderr).to.match(/inner\.yml:1:4: .*couldn't resolve module/);
  return [check.code, (await project.run(undefined, options)).code];
}

describe('a module that cannot be found, behind a condition', () => {
  it('is refused if its name is wrong', async () => {
    expect(await verdicts('tempalte')).to.deep.equal([4, 4]);
    expect(await verdicts('ansible.builtin.tempalte', { hasCore: false })).to.deep.equal([4, 4]);
  });

  it('fails the check, and lets the run go on, if it needs a collection', async () => {
    expect(await verdicts('pacman')).to.deep.equal([4, 0]);
    expect(await verdicts('acme.arch.pacman', { hasCore: false })).to.deep.equal([4, 0]);
  });

  it('gets a warning where Ansible may accept the playbook', async () => {
    expect(await verdicts('pacman', { hasCore: false })).to.deep.equal([0, 0]);
    expect(await verdicts('ansible.builtin.iptables', { hasCore: false })).to.deep.equal([0, 0]);
    expect(await verdicts('tempalte', { how: 'include_tasks' })).to.deep.equal([0, 4]);
  });
});

describe('a module whose collection is missing, when a host reaches it', () => {
  for (const how of ['include_tasks', 'import_tasks']) {
    it(`ends the run through ${how}, past rescue and ignore_errors`, async () => {
      const { code, stdout, stderr } = await new Project({
        'site.yml': `- {hosts: h1, gather_facts: false, tasks: [{block: [${how}: inner.yml], rescue: [debug: msg=rescued]}, debug: msg=after]}`,
        'inner.yml': '- {acme.arch.pacman: {}, ignore_errors: true}',
      }).run();

      expect(code).to.equal(4);
      expect(stderr).to.match(/inner\.yml:1:4: .*couldn't resolve module/);
      expect(stdout).not.to.match(/"(rescued|after)"/);
    });
  }
});

describe('a collection that a task installs', () => {
  it('serves a file that is included afterwards', async () => {
    const install =
      'mkdir -p collections/ansible_collections/acme; cp -r fetched collections/ansible_collections/acme/tools';
    const project = new Project({
      'site.yml': JSON.stringify([
        { hosts: 'h1', gather_facts: false, tasks: [{ shell: install }, { include_tasks: 'use.yml' }] },
      ]),
      'use.yml': '- acme.tools.greet: {}',
      'fetched/plugins/modules/greet': '#!/bin/sh\n# WANT_JSON\necho \'{"changed": true}\'\n',
    });

    expect((await project.run()).stdout).to.match(/acme\.tools\.greet\] \*+\nchanged: \[h1\]/);
  });
});
