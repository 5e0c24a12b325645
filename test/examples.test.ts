import { join } from 'node:path';
import { expect } from 'chai';
import { handlersRun, Project, recapOf, ROOT } from './support/project.js';

function runExample(project: Project, playbook: string, ...args: string[]) {
  const files = ['-i', join(ROOT, 'inventory/local.ini'), join(ROOT, 'playbooks', playbook)];
  return project.run([...files, '-e', `folder=${project.path('output')}`, ...args]);
}

describe('the examples', () => {
  it('the demo runs its handler once, and again only for a new port', async () => {
    const project = new Project();
    const runs = [];
    for (const args of [[], [], ['-e', 'port=9090']]) runs.push(await runExample(project, 'demo.yml', ...args));

    expect(runs.map(({ stdout }) => handlersRun(stdout))).to.deep.equal([['Restart the app'], [], ['Restart the app']]);
    expect(runs.map(({ stderr }) => stderr)).to.deep.equal(['', '', '']);
    expect(project.read('output/app.conf')).to.equal('port = 9090\n');
  });

  it('the durable demo makes up for a failed run, once', async () => {
    const project = new Project();
    const failed = await runExample(project, 'durable.yml', '-e', 'fail=true');
    const retried = await runExample(project, 'durable.yml');
    const again = await runExample(project, 'durable.yml');

    expect([failed, retried, again].map(({ stdout }) => handlersRun(stdout))).to.deep.equal([
      ['Check the configuration'],
      ['Restart'],
      [],
    ]);
    expect(retried.stdout).to.include('Migrating to version 1').and.include('Warming the cache');
    expect(recapOf(again.stdout, 'demo')).to.include({ changed: 0, skipped: 3 });
  });

  it('the rolling update passes the strict check against its inventory', async () => {
    const files = ['-i', join(ROOT, 'inventory/web.yml'), join(ROOT, 'playbooks/rolling-update.yml')];
    const { code, stdout, stderr } = await new Project().run([...files, '--strict-handlers', '--list-hosts']);

    expect({ code, stderr }).to.deep.equal({ code: 0, stderr: '' });
    expect(stdout).to.include('hosts (4):');
  });
});
