import { existsSync, readdirSync, statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { expect } from 'chai';
import { ModuleHost, runModule } from '../support/module.js';
import { Project } from '../support/project.js';

describe('async', () => {
  const host = new ModuleHost();
  after(() => host.close());
  let project: Project;
  beforeEach(() => void (project = new Project()));

  const options = (seconds?: number, pollSeconds = 1) => ({
    variables: { ansible_async_dir: project.path('jobs') },
    async: seconds === undefined ? undefined : { seconds, pollSeconds },
  });
  const status = async (jid: string, more = {}) =>
    (await host.call('async_status', { jid, ...more }, options())).result;
  async function finished(jid: string) {
    while (!(await status(jid)).finished) await delay(20);
    return status(jid);
  }

  it('with poll gives the result of the command, and leaves no record', async () => {
    const args = { cmd: 'cat; echo "$A" >&2; umask >/dev/null; exit 3', stdin: 'in', chdir: '/' };
    const { result } = await host.call('shell', args, { ...options(60), environment: { A: 'set' } });

    expect(result).to.include({ stdout: 'in', stderr: 'set', rc: 3, failed: true, changed: true, finished: true });
    expect(readdirSync(project.path('jobs'))).to.deep.equal([]);
  });

  it('with poll 0 outlives the connection, and keeps its record from other users', async () => {
    const args = {
      cmd: 'until [ -e go ]; do sleep 0.02; done; wc -c',
      stdin: 'x'.repeat(199_999),
      chdir: project.folder,
    };
    const { result: job } = await runModule('shell', args, options(60, 0));
    const early = await status(job.ansible_job_id);
    project.write({ go: '' });

    expect(early).to.include({ started: true, finished: false, changed: false });
    expect((await finished(job.ansible_job_id)).stdout.trim()).to.equal('200000');
    expect(statSync(job.results_file).mode & 0o777).to.equal(0o600);
  });

  it('kills a job and its children when time is up', async () => {
    const { result } = await host.call(
      'shell',
      { cmd: 'sleep 600 & echo $! >pid; wait', chdir: project.folder },
      options(1),
    );
    const isAlive = async () =>
      /^[^Z]/.test(
        (await host.call('command', { argv: ['ps', '-o', 'stat=', '-p', project.read('pid').trim()] })).result.stdout,
      );

    expect(result).to.include({ failed: true, msg: 'async task did not complete within the requested time - 1s' });
    while (await isAlive()) await delay(20);
  });

  it('leaves a result for a command that its guard held back, until it is cleaned up', async () => {
    const { result: job } = await host.call('command', { cmd: 'false', creates: '/' }, options(60, 0));

    expect(await status(job.ansible_job_id)).to.include({ finished: true, changed: false, rc: 0 });
    expect(await status(job.ansible_job_id, { mode: 'cleanup' })).to.include({ erased: job.results_file });
    expect(existsSync(job.results_file)).to.equal(false);
    expect(await status(job.ansible_job_id)).to.include({ failed: true, msg: 'could not find job' });
  });

  it('reads the record of a job that Ansible started', async () => {
    project.write({ 'jobs/j1.2': '{"started": 1, "finished": 0}', 'jobs/j3.4': '{"changed": true, "rc": 0}' });

    expect(await status('j1.2')).to.include({ finished: false });
    expect(await status('j3.4')).to.include({ finished: true, changed: true });
  });

  it('holds a native module to the time too', async () => {
    const { result } = await host.call('wait_for', { path: '/no/such/file' }, options(1));

    expect(result.msg).to.equal('async task did not complete within the requested time - 1s');
  });

  it('warns when a native module cannot be left alone on the host, and keeps its result', async () => {
    const variables = { ...options().variables, ansible_python_interpreter: '/no/such/python' };
    const { result, warnings } = await host.call('ping', {}, { ...options(60, 0), variables });

    expect(warnings[0]).to.include('ran to its end in spite of "poll: 0"');
    expect(await status(result.ansible_job_id)).to.include({ finished: true, ping: 'pong' });
  });

  it('is refused for a module that works on the controller', async () => {
    expect((await host.call('debug', {}, options(5))).result.msg).to.equal(
      'This action (debug) does not support async.',
    );
  });
});
