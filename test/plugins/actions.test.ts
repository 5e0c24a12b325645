import { existsSync, readdirSync } from 'node:fs';
import { expect } from 'chai';
import { handlersRun, Project, recapOf } from '../support/project.js';
import { play, SITE, VERSIONS, withCore } from './cores.js';

const action = (...body: string[]) =>
  `import time\nfrom ansible.plugins.action import ActionBase\nclass ActionModule(ActionBase):\n    def run(self, tmp=None, task_vars=None):\n${body.map((line) => `        ${line}\n`).join('')}`;

const WRITES = [
  'source = self._transfer_data(self._make_tmp_path() + "source", self._task.args["text"])',
  'result = self._execute_module("copy", {"src": source, "dest": self._task.args["dest"]}, task_vars=task_vars)',
];

describe('action plugins [needs ansible-core]', () => {
  it('a restart stays owed when the plugin dies after its change', async () => {
    const project = new Project({
      'site.yml': `${play('h1', '{writes: {dest: conf, text: new}, notify: restart}')}  durable_handlers: true\n  handlers: [{name: restart, debug: msg=restarted}]\n`,
      // A worker that ends early must leave Ansible's temporary directory to the others.
      'callback_plugins/lacking.py': 'import no_such_library\nCallbackModule = None\n',
      'action_plugins/writes.py': action(
        ...WRITES,
        'if "dies" in task_vars: __import__("os")._exit(1)',
        'return result',
      ),
    });
    const env = { CONN3X_STATE_DIR: project.path('state') };

    const first = await project.run([...SITE, '-e', 'dies=1'], { env });
    expect(first.stdout).to.include(
      "The action plugin 'writes' failed: its process exited with code 1 (action_plugins/writes.py)",
    );
    expect([first.code, project.read('conf'), handlersRun(first.stdout)]).to.deep.equal([2, 'new', []]);

    expect(handlersRun((await project.run(SITE, { env })).stdout)).to.deep.equal(['restart']);
    expect(handlersRun((await project.run(SITE, { env })).stdout)).to.deep.equal([]);
  });

  it('shows a diff in check mode, hides all under no_log, ends at the timeout, and leaves no file behind', async () => {
    const project = new Project({
      'site.yml': play(
        'h1',
        'copies: {dest: shown, content: "for all\\n"}',
        '{writes: {dest: hidden, text: canary}, no_log: true}',
        '{talks: {text: canary}, no_log: true, ignore_errors: true}',
        '{hangs: {}, timeout: 3, ignore_errors: true}',
      ),
      'action_plugins/writes.py': action(...WRITES, 'return result'),
      'action_plugins/copies.py': action(
        'parts = (self._task, self._connection, self._play_context, self._loader, self._templar, self._shared_loader_obj)',
        'return self._shared_loader_obj.action_loader.get("copy", *parts).run(task_vars=task_vars)',
      ),
      'action_plugins/talks.py': action('print(self._task.args["text"])', 'raise ValueError(self._task.args["text"])'),
      'action_plugins/hangs.py': action('self._make_tmp_path()', 'time.sleep(600)'),
    });
    const { stdout, stderr } = await project.run([...SITE, '--check', '--diff', '-vvv'], {
      env: { ANSIBLE_REMOTE_TMP: project.path('tmp') },
    });

    expect(recapOf(stdout, 'h1')).to.include({ changed: 2, ignored: 2 });
    expect(stdout).to.include('+for all');
    expect(stdout + stderr).not.to.include('canary');
    expect(existsSync(project.path('shown'))).to.equal(false);
    expect(readdirSync(project.path('tmp'))).to.deep.equal([]);
  });

  for (const version of VERSIONS) {
    it(`a collection's actions, and one that extends template, run under ${version}`, async () => {
      const project = new Project({
        'site.yml': play(
          'h1',
          'set_fact: {config: {port: 1, list: [a]}}',
          '{ansible.utils.update_fact: {updates: [{path: config.port, value: 2}]}, register: updated}',
          '{extended: {src: conf.j2, dest: "{{ playbook_dir }}/conf"}}',
          '{extended: {src: conf.j2, dest: "{{ playbook_dir }}/conf"}}',
          'shows:',
        ),
        'templates/conf.j2': 'port={{ updated.config.port }}\n',
        'action_plugins/extended.py':
          'from ansible.plugins.action.template import ActionModule as Template\nclass ActionModule(Template):\n    pass\n',
        'action_plugins/shows.py': action('return {"msg": "for the operator", "_ansible_verbose_always": True}'),
      });
      const { stdout } = await project.run(SITE, { env: withCore(version) });

      expect(recapOf(stdout, 'h1'), stdout).to.include({ ok: 5, changed: 2, failed: 0 });
      expect(project.read('conf')).to.equal('port=2\n');
      expect(stdout).to.include('"msg": "for the operator"');
    });
  }
});
