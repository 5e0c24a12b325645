import { cpSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { PlaybookError, runPlaybook } from '../../src/index.js';
import { Project, ROOT, start } from '../support/project.js';

const MANUAL = readFileSync(join(ROOT, 'docs/events.md'), 'utf8');

const SITE = `
- hosts: h1
  gather_facts: false
  tasks:
    - {name: Say, command: "echo {{ item }}", loop: [a], notify: restart}
    - include_tasks: more.yml
  handlers: [{name: restart, debug: }]
`;
const FILES = { 'site.yml': SITE, 'more.yml': '- {name: Break, fail: , retries: 1, delay: 0}\n' };

describe('--events', () => {
  it('writes a run as versioned JSON lines, whose every field the manual names', async () => {
    const project = new Project(FILES);
    await project.run(['-i', 'inventory', 'site.yml', '--events', 'events']);
    const events = project
      .read('events')
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(events.map(({ version, kind, status = '' }) => `${version} ${kind} ${status}`.trim())).to.deep.equal([
      '1 playbook-start',
      '1 play-start',
      '1 task-start',
      '1 item-result changed',
      '1 handler-queued',
      '1 host-result changed',
      '1 task-start',
      '1 host-result ok',
      '1 included',
      '1 task-start',
      '1 retry',
      '1 host-result failed',
      '1 recap',
      '1 run-end',
    ]);
    expect(events.at(-1).dropped).to.deep.equal([
      { host: 'h1', handler: 'restart', task: 'Say', why: 'the task "Break" failed; it stays owed' },
    ]);
    const words = events.flatMap((event) => [event.kind, ...Object.keys({ ...event, ...event.task })]);
    expect(words.filter((word) => !MANUAL.includes(`\`${word}\``))).to.deep.equal([]);
    expect(statSync(project.path('events')).mode & 0o777).to.equal(0o600);
  });

  it('refuses a file that cannot be made, before any task', async () => {
    const { code, stdout, stderr } = await new Project(FILES).run([
      '-i',
      'inventory',
      'site.yml',
      '--events',
      'no/file',
    ]);
    expect([code, stdout]).to.deep.equal([1, '']);
    expect(stderr).to.include('cannot write events to no/file');
  });
});

describe('the library', () => {
  it("runs the manual's example", async () => {
    const project = new Project({ 'example.mjs': /```js\n([^]*?)```/.exec(MANUAL)?.[1] ?? '' });
    for (const file of ['playbooks/demo.yml', 'inventory/local.ini'])
      cpSync(join(ROOT, file), project.path(`work/${file}`));
    mkdirSync(project.path('node_modules'));
    symlinkSync(ROOT, project.path('node_modules/conn3x'));
    const done = await start([process.execPath, '../example.mjs', 'inventory/local.ini', 'playbooks/demo.yml'], {
      cwd: project.path('work'),
    }).done;
    const stdout = 'demo: Make the folder\ndemo: Set the port\ndemo: Write the banner\n';
    expect(done).to.deep.equal({ code: 0, stdout, stderr: '' });
    expect(project.read('work/demo-output/app.conf')).to.equal('port = 8080\n');
  });

  it('throws a fault of the playbook with its place', async () => {
    const project = new Project({ 'site.yml': '- hosts: all\n  taks: []\n' });
    const options = { playbooks: [project.path('site.yml')], inventory: [project.path('inventory')] };
    const error = await runPlaybook(options).catch((thrown) => thrown);
    expect(error).to.be.instanceOf(PlaybookError).and.include({ exitCode: 4 });
    expect(error.message).to.include('site.yml:2:3');
  });

  it('starts nothing more once its signal is aborted', async () => {
    const project = new Project(FILES);
    const stop = new AbortController();
    const ended: string[] = [];
    const { exitCode } = await runPlaybook({
      playbooks: [project.path('site.yml')],
      inventory: [project.path('inventory')],
      signal: stop.signal,
      onEvent(event) {
        if (event.kind === 'item-result') stop.abort();
        if (event.kind === 'host-result') ended.push(event.task.name);
      },
    });
    expect([exitCode, ended]).to.deep.equal([99, ['Say']]);
  });
});
