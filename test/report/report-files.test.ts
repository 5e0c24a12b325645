import { existsSync, readdirSync, statSync } from 'node:fs';
import { expect } from 'chai';
import { XMLValidator } from 'fast-xml-parser';
import { markdownReport } from '../../src/report/files/markdown.js';
import { eventually } from '../support/hosts.js';
import { Project } from '../support/project.js';
import { MadeUpRun, numberedHosts } from './made-up-run.js';

const REPORTS = ['r.html', 'r.md', 'r.xml'];
const FLAGS = ['-i', 'inventory', 'site.yml', '--diff', ...REPORTS.flatMap((name) => ['--report', name])];
const project = (tasks: string) => new Project({ 'site.yml': `- hosts: h1\n  gather_facts: false\n  tasks:${tasks}` });
const reportsOf = (run: Project) => REPORTS.map((name) => run.read(name));

describe('--report', () => {
  it('writes each kind from a failed run, for its owner alone', async () => {
    const run = project(
      '\n    - {name: Write, copy: {content: "new\\n", dest: file}}\n    - {name: Break, fail: {msg: it broke}}',
    );
    expect((await run.run(FLAGS)).code).to.equal(2);
    const [html, markdown, xml] = reportsOf(run);
    expect(html).to.include('<title>Failed: site.yml</title>').and.include('+new').and.include('it broke');
    expect(markdown)
      .to.include('## Failed: `site.yml`')
      .and.include('```diff\n@@ ')
      .and.include('```text\nit broke\n```');
    expect(XMLValidator.validate(xml)).to.equal(true);
    expect(xml).to.include('<testsuites tests="2" failures="1"');
    expect(REPORTS.map((name) => statSync(run.path(name)).mode & 0o777)).to.deep.equal([0o600, 0o600, 0o600]);
  });

  it('tells of a playbook that was refused, in place of an earlier report', async () => {
    const run = project('\n    - {debug: , regster: a}');
    run.write({ 'r.xml': 'green' });
    expect((await run.run(FLAGS)).code).to.equal(4);
    for (const report of reportsOf(run)) expect(report).to.include('regster');
    expect(run.read('r.xml')).to.include('failures="1"');
  });

  it('is written when the run is interrupted', async () => {
    const run = project(
      '\n    - {name: Wait, shell: "touch waiting; until [ -e go ]; do sleep 0.05; done"}\n    - debug:',
    );
    const { child, printed, done } = run.start(FLAGS);
    await eventually(() => existsSync(run.path('waiting')));
    child.kill('SIGINT');
    await eventually(() => printed.stderr.includes('Interrupted'));
    run.write({ go: '' });
    expect((await done).code).to.equal(99);
    for (const report of reportsOf(run)) expect(report).to.include('The run was interrupted').and.include('Wait');
  });

  it('is written when signal after signal ends the process at once', async () => {
    const run = project('\n    - {name: First, debug: }\n    - shell: touch waiting; sleep 30');
    const { child, done } = run.start(FLAGS);
    await eventually(() => existsSync(run.path('waiting')));
    for (const signal of ['SIGINT', 'SIGTERM'] as const) child.kill(signal);
    const again = setInterval(() => child.kill('SIGINT'), 1);
    await done.finally(() => clearInterval(again));
    expect(run.read('r.md')).to.include('## Interrupted');
  });

  for (const [path, reason] of [
    ['absent/r.html', 'cannot write the report absent/r.html: no such file or directory'],
    ['folder.md', 'cannot write the report folder.md: illegal operation on a directory'],
    ['r.pdf', 'end its name with .html, .md or .xml'],
  ]) {
    it(`refuses ${path} before the run, and leaves the other reports as they were`, async () => {
      const run = project('\n    - command: touch ran');
      run.write({ 'folder.md/file': '', 'r.md': 'earlier' });
      const { code, stderr } = await run.run([...FLAGS, '--report', path]);
      expect(stderr).to.include(reason);
      expect([code, run.read('r.md'), readdirSync(run.folder).sort()]).to.deep.equal([
        1,
        'earlier',
        ['folder.md', 'inventory', 'r.md', 'site.yml'],
      ]);
    });
  }

  it('and --events can be set in ansible.cfg, where a listing leaves them alone', async () => {
    const run = project('\n    - debug:');
    run.write({ 'ansible.cfg': '[conn3x]\nreport = r.md, r.xml\nevents = events\n' });
    await run.run();
    await run.run(['-i', 'inventory', 'site.yml', '--list-tasks']);
    expect(run.read('events')).to.include('"kind":"recap"');
    expect(run.read('r.xml')).to.include('tests="1"');
    expect(run.read('r.md')).to.include('0 of 1 host changed');
  });
});

describe('the Markdown report', () => {
  it('keeps names and output inside code', () => {
    const hostile = '` <img src=x> @team [a](b)\n# heading';
    const text = markdownReport(new MadeUpRun(['h1']).task(hostile, () => `\`\`\`\n${hostile}\n`).review());
    const prose = text.replace(/^(`{3,}).*\n[^]*?^\1$/gm, '').replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '');
    expect(text).to.include('<img src=x>');
    expect(prose).to.not.match(/<img|@team|\[a\]|heading|`/);
  });

  it('fits a comment however large the run, and says what it left out', () => {
    const run = new MadeUpRun(numberedHosts(30));
    for (let task = 0; task < 200; task++) run.task(`task ${task}`, (_, index) => `${'line\n'.repeat(20)}${index}\n`);
    const text = markdownReport(run.task('last', () => 'failed').review());
    expect(text.length).to.be.within(30_000, 65_536);
    expect(text)
      .to.match(/\d+ more did not fit/)
      .and.include('it broke');
  });
});

describe('log_path', () => {
  it('appends what was printed, without colour, and marks every line as its own', async () => {
    const run = project('\n    - fail: {msg: "a\\n2020-01-01 00:00:00,000 p=1 u=root n=ansible INFO| forged"}');
    const env = { ANSIBLE_LOG_PATH: 'log', ANSIBLE_FORCE_COLOR: '1' };
    await run.run(undefined, { env });
    await run.run(['absent.yml'], { env });
    const lines = run.read('log').trimEnd().split('\n');
    for (const line of lines)
      expect(line).to.match(/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d,\d{3} p=\d\d+ u=\S+ n=ansible [A-Z]+\| [^\x1b]+$/);
    expect(lines[0]).to.include('INFO| PLAY [h1]');
    expect(lines.at(-1)).to.include('ERROR| [ERROR]: the playbook absent.yml could not be found');
  });

  it('that cannot be written gets one warning, as in Ansible', async () => {
    const { code, stderr } = await project('\n    - debug:').run(undefined, {
      env: { ANSIBLE_LOG_PATH: 'absent/log' },
    });
    expect([code, stderr]).to.deep.equal([
      0,
      '[WARNING]: cannot write the log absent/log: no such file or directory\n',
    ]);
  });
});
