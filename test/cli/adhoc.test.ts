import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { Project } from '../support/project.js';
import { runIn, shellWords } from './commands.js';
import { fixtureSession, transcriptOf } from './transcripts.js';

const conn3x = (project: Project, args: string[], env = {}) => runIn(project, 'adhoc', args, env);

describe('conn3x', () => {
  it('prints what ansible 2.20 prints, and ends with its exit codes', async () => {
    const session = fixtureSession('adhoc');
    const expected = readFileSync(join(session.folder, 'expected.txt'), 'utf8');
    expect(await transcriptOf(shellWords('adhoc'), session)).to.equal(expected);
  }).timeout(120_000);

  it('names a misspelt module before it reaches a host, with the exit code of a failed task', async () => {
    const { code, stdout, stderr } = await conn3x(new Project(), ['all', '-m', 'pnig']);
    expect([code, stdout]).to.deep.equal([2, '']);
    expect(stderr).to.include("'pnig'").and.include('did you mean "ping"?');
  });

  it('names a pattern that does not parse', async () => {
    const { code, stderr } = await conn3x(new Project(), ['~web(', '-m', 'ping']);
    expect([code, stderr]).to.satisfy(([exit, text]) => exit === 1 && text.includes('web(') && !text.includes('bug'));
  });

  it('runs a job in the background', async () => {
    const { code, stdout } = await conn3x(new Project(), ['h1', '-a', 'echo done', '-B', '30', '-P', '1']);
    expect(code).to.equal(0);
    expect(JSON.parse(stdout.replace('h1 | CHANGED => ', ''))).to.include({ finished: true, stdout: 'done' });
  });

  it('quotes no argument in an error, and lets no host drive the terminal', async () => {
    const project = new Project({ hostile: '\x1b[2J\u009b31m' });
    const refused = await conn3x(project, ['h1', '-m', 'ping', '-a', 'wrong=PLANTED']);
    expect(refused.stdout + refused.stderr)
      .to.include('wrong')
      .and.not.include('PLANTED');
    const { stdout } = await conn3x(project, ['h1', '-a', 'cat hostile']);
    expect(stdout).to.equal('h1 | CHANGED | rc=0 >>\n\\u001b[2J\\u009b31m\n');
  });

  it("keeps a host's result inside the tree, whatever its name", async () => {
    const project = new Project({ inventory: '../out ansible_connection=local\n' });
    await conn3x(project, ['all', '-m', 'ping', '-t', 'tree']);
    expect([readdirSync(project.path('tree')), existsSync(project.path('out'))]).to.deep.equal([['.._out'], false]);
  });

  it('lends its output to a playbook through stdout_callback', async () => {
    const project = new Project({ 'site.yml': '- {hosts: h1, gather_facts: false, tasks: [ping: ]}' });
    const { stdout, stderr } = await project.run(undefined, { env: { ANSIBLE_STDOUT_CALLBACK: 'oneline' } });
    expect(stdout + stderr).to.equal('h1 | SUCCESS => {"changed": false,"ping": "pong"}\n');
  });
});
