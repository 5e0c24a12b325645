import { readdirSync } from 'node:fs';
import { expect } from 'chai';
import { Project, recapOf, start } from '../support/project.js';
import { play, SITE, VERSIONS, withCore } from './cores.js';

const SITE_FILE = `${play(
  'web',
  '{name: Change, command: "true", notify: restart}',
  '{name: Loop, debug: {msg: "{{ item }}"}, loop: [1, 2]}',
  '{name: Hide, debug: {msg: canary}, no_log: true}',
  '{name: Fail, fail: {msg: broken}, when: inventory_hostname == "h2"}',
)}  handlers: [{name: restart, debug: msg=restarted}]\n`;

const callback = (...lines: string[]) =>
  `import os\nfrom ansible.plugins.callback import CallbackBase\nclass CallbackModule(CallbackBase):\n    CALLBACK_VERSION = 2.0\n${lines.map((line) => `    ${line}\n`).join('')}`;

describe('callbacks', () => {
  it('one that is not there is named in a warning, and the default output stays', async () => {
    const env = { ANSIBLE_STDOUT_CALLBACK: 'acme.tools.pretty', ANSIBLE_CALLBACKS_ENABLED: 'absent' };
    const { code, stdout, stderr } = await new Project({ 'site.yml': play('h1', 'ping:') }).run(SITE, { env });

    expect([code, recapOf(stdout, 'h1').ok]).to.deep.equal([0, 1]);
    expect(stderr)
      .to.include('the callback "acme.tools.pretty" cannot be loaded')
      .and.include('the callback "absent" cannot');
  });

  it('the run goes on when one cannot be imported, raises or dies [needs ansible-core]', async () => {
    const { code, stdout, stderr } = await new Project({
      'site.yml': play('h1', 'ping:', '{name: Last, ping: }', 'ping:'),
      'callback_plugins/lacking.py': `import no_such_library\n${callback()}`,
      'callback_plugins/raises.py': callback('def v2_runner_on_ok(self, result): raise KeyError("x")'),
      'callback_plugins/dies.py': callback(
        'def v2_playbook_on_task_start(self, task, is_conditional): task.name == "Last" and os._exit(5)',
      ),
    }).run();

    expect([code, recapOf(stdout, 'h1').ok]).to.deep.equal([0, 3]);
    expect(stderr)
      .to.include('the callback "lacking" cannot be loaded: ModuleNotFoundError')
      .and.include(`the callback "raises" failed in v2_runner_on_ok: KeyError: 'x' (callback_plugins/raises.py:5)`)
      .and.include('the run goes on without its callbacks');
  });

  it('each hears of a task before the next one starts [needs ansible-core]', async () => {
    const { code } = await new Project({
      'site.yml': play('h1', '{name: first, ping: }', 'command: test -e first'),
      'callback_plugins/marks.py': callback(
        'def v2_runner_on_ok(self, result): __import__("time").sleep(0.2); open(result._task.name or "other", "w")',
      ),
    }).run();

    expect(code).to.equal(0);
  });

  for (const version of VERSIONS) {
    it(`json prints one document, and junit writes its report, under ${version} [needs ansible]`, async () => {
      const project = new Project({ 'site.yml': SITE_FILE });
      const env = {
        ...withCore(version),
        ANSIBLE_STDOUT_CALLBACK: 'json',
        ANSIBLE_CALLBACKS_ENABLED: 'junit',
        JUNIT_OUTPUT_DIR: 'junit',
      };
      const { code, stdout, stderr } = await project.run(SITE, { env });
      const { plays, stats } = JSON.parse(stdout);
      const report = project.read(`junit/${readdirSync(project.path('junit'))[0]}`);

      expect(code).to.equal(2);
      expect(stderr).not.to.include('callback');
      expect(plays[0].tasks.map(({ task }: { task: { name: string } }) => task.name)).to.deep.equal([
        'Change',
        'Loop',
        'Hide',
        'Fail',
        'restart',
      ]);
      expect(plays[0].tasks[3].hosts.h2).to.include({ msg: 'broken', failed: true, action: 'fail' });
      expect(stats.h2).to.include({ ok: 3, changed: 1, failures: 1 });
      expect(report).to.include('name="[h2] web: Fail msg=broken"').and.include('<failure message="broken"');
      expect(stdout + report).not.to.include('canary');
    });

    it(`profile_tasks adds its lines to the default output, under ${version} [needs ansible]`, async () => {
      const env = { ...withCore(version), ANSIBLE_CALLBACKS_ENABLED: 'ansible.posix.profile_tasks' };
      const { stdout, stderr } = await new Project({ 'site.yml': SITE_FILE }).run(SITE, { env });

      expect(stderr).not.to.include('callback');
      expect(stdout).to.match(/TASK \[Change\][^]*PLAY RECAP[^]*\nChange -+ \d+\.\d\ds\n/);
    });
  }

  it("ARA's callback records a run in its database [needs ansible and python3-ara]", async function () {
    this.timeout(3 * 60_000);
    const project = new Project({ 'site.yml': SITE_FILE });
    const env = {
      ANSIBLE_CALLBACK_PLUGINS: '/usr/lib/python3/dist-packages/ara/plugins/callback',
      ARA_BASE_DIR: project.path('ara'),
    };
    const { stderr } = await project.run(SITE, { env });
    const query = 'ara task list --order id -f value -c name -c results'.split(' ');
    const { stdout } = await start(query, { env: { ...process.env, ...env } }).done;

    expect(stderr).not.to.include('callback');
    expect(stdout.trim().split('\n')).to.deep.equal(['2 Change', '2 Loop', '2 Hide', '2 Fail', '1 restart']);
  });
});
