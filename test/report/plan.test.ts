import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { Project } from '../support/project.js';
import { numberedHosts } from './made-up-run.js';

const play = (tasks: string, hosts = 'all') => `- hosts: ${hosts}\n  gather_facts: false\n  tasks:${tasks}`;
const run = (project: Project, ...flags: string[]) => project.run(['-i', 'inventory', 'site.yml', ...flags]);

const RESTARTING = play(`
    - {name: Configure, copy: {content: "name {{ inventory_hostname }}\\nport 443\\n", dest: "{{ inventory_hostname }}.conf"}, notify: restart}
    - {name: Migrate, command: touch migrated}
    - {name: Unwanted, command: "true", when: false}
    - {name: Stop, fail: , when: stop is defined}
  handlers: [{name: restart, command: "true"}]`);

describe('--plan', () => {
  it('shows one change on 50 hosts on one screen, with the odd one first, and changes nothing', async () => {
    const files = numberedHosts(50).map((host) => [
      `${host}.conf`,
      `name ${host}\nport ${host === 'web37' ? 8080 : 80}\n`,
    ]);
    const inventory = 'web[01:50] ansible_connection=local\n';
    const project = new Project({ inventory, 'site.yml': RESTARTING, ...Object.fromEntries(files) });
    const { code, stdout } = await run(project, '--plan');
    expect(stdout.split('\n')).to.deep.equal([
      'TASK Configure (site.yml:4)',
      '  web37 (odd one out: 1 of 50 hosts)',
      '    @@ web37.conf',
      '     name web37',
      '    -port 8080',
      '    +port 443',
      '  web[01:36], web[38:50] (49 of 50 hosts)',
      '    @@ {{ inventory_hostname }}.conf',
      '     name {{ inventory_hostname }}',
      '    -port 80',
      '    +port 443',
      '',
      'Handlers that would run:',
      '  restart on web[01:50], notified by "Configure"',
      'Tasks that check mode could not predict:',
      '  Migrate (site.yml:5) on web[01:50]',
      'Plan: 50 of 50 hosts would change, in 1 task. 1 handler would run. 1 task not predicted.',
      '',
    ]);
    expect([code, project.read('web01.conf'), existsSync(project.path('migrated'))]).to.deep.equal([
      0,
      'name web01\nport 80\n',
      false,
    ]);
  }).timeout(60_000);

  it('says what has no diff, what no_log hides, and what was really done', async () => {
    const tasks = `
    - {name: Hidden, copy: {content: PLANTED, dest: hidden}, no_log: true}
    - {name: Real, command: touch real, check_mode: false}
    - {name: Items, file: {path: "{{ item }}", state: directory}, loop: [one, two]}`;
    const { stdout } = await run(new Project({ 'site.yml': play(tasks, 'h1') }), '--plan');
    expect(stdout).to.include('* hidden by no_log').and.not.include('PLANTED');
    expect(stdout).to.include(
      'This has been done: the task has check_mode: false.\n  h1 (1 host)\n    * run the command',
    );
    expect(stdout.match(/@@ .*/g)).to.deep.equal(['@@ change one', '@@ change two']);
  });

  it('lists the handlers that are already owed, which --fail-on finds too', async () => {
    const project = new Project({ 'site.yml': RESTARTING });
    expect((await run(project, '-l', 'h1', '-e', 'stop=1', '--fail-on', 'owed')).code).to.equal(2);
    const planned = await run(project, '-l', 'h1', '--plan', '--fail-on', 'owed');
    expect([planned.code, planned.stdout]).to.satisfy(
      ([code, text]) => code === 10 && /^Handlers already owed:\n {2}restart on h1/m.test(text),
    );
    const listed = () => run(project, '--list-owed', '--fail-on', 'owed');
    expect((await listed()).code).to.equal(10);
    expect((await run(project, '--fail-on', 'owed')).code).to.equal(0);
    expect((await listed()).code).to.equal(0);
  }).timeout(60_000);
});

describe('--fail-on changed', () => {
  it('exits 10 while a host changes or would, and 0 once none does', async () => {
    const project = new Project({ 'site.yml': play('\n    - copy: {content: new, dest: file}', 'h1') });
    const planned = await run(project, '--plan', '--fail-on', 'changed,owed');
    expect([planned.code, planned.stderr]).to.deep.equal([10, '[ERROR]: --fail-on: a host would change\n']);
    expect((await run(project, '--fail-on', 'changed')).code).to.equal(10);
    const converged = await run(project, '--plan', '--fail-on', 'changed');
    expect([converged.code, converged.stdout]).to.deep.equal([0, 'Plan: 0 of 1 host would change.\n']);
  });

  for (const [flags, message] of [
    ['--fail-on chnged', 'did you mean "changed"?'],
    ['--fail-on changed --syntax-check', '--fail-on cannot be used with --syntax-check'],
    ['--plan --list-tasks', '--plan cannot be used with --list-tasks'],
  ]) {
    it(`refuses ${flags}`, async () => {
      const { code, stderr } = await run(new Project({ 'site.yml': RESTARTING }), ...flags.split(' '));
      expect(stderr).to.include(message);
      expect(code).to.equal(2);
    });
  }
});

describe('a run with failures', () => {
  it('ends with those that stopped a host, grouped by cause', async () => {
    const tasks = `
    - {name: Ignored, fail: , ignore_errors: true}
    - {block: [{name: Rescued, fail: }], rescue: [debug: ]}
    - name: Check
      shell: echo {{ 'no space on ' + inventory_hostname if 'web' in group_names else 'locked' }} >&2; exit 3`;
    const { stdout } = await run(new Project({ 'site.yml': play(tasks) }));
    expect(
      stdout
        .split(/^FAILURES \*+\n/m)[1]
        .trimEnd()
        .split('\n'),
    ).to.deep.equal([
      '  Check (site.yml:6)',
      '    h1, h2 (2 hosts, failed)',
      '      non-zero return code (rc=3)',
      '      no space on {{ inventory_hostname }}',
      '    h3 (1 host, failed)',
      '      non-zero return code (rc=3)',
      '      locked',
    ]);
  });
});
