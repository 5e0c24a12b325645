import { expect } from 'chai';
import { runPlaybook } from '../../src/index.js';
import { Project } from '../support/project.js';

/** Runs tasks in this process, and gives the result of each. */
async function results(project: Project, tasks: object[], env = {}) {
  project.write({ 'site.yml': JSON.stringify([{ hosts: 'h1', gather_facts: false, tasks }]) });
  const seen: Record<string, unknown>[] = [];
  await runPlaybook({
    playbooks: ['site.yml'],
    inventory: ['inventory'],
    cwd: project.folder,
    env: { PATH: process.env.PATH, CONN3X_ANSIBLE_VERSION: '2.20.3', CONN3X_STATE_DIR: project.stateDir, ...env },
    onEvent: (event) => event.kind === 'host-result' && seen.push({ status: event.status, ...event.result }),
  });
  return seen;
}

describe('runs in one process', () => {
  it('each have their own directory and environment, also at the same time', async () => {
    const tasks = [
      { debug: { msg: "{{ lookup('env', 'STAGE') }} {{ lookup('pipe', 'echo $STAGE') }} {{ ansible_forks }}" } },
      { shell: 'echo $STAGE; cat note' },
    ];
    const stageOf = async (stage: string, forks: number) => {
      const project = new Project({ note: stage, 'ansible.cfg': `[defaults]\nforks = ${forks}\n` });
      const [{ msg }, { stdout }] = await results(project, tasks, { STAGE: stage });
      return [msg, stdout];
    };

    expect(await Promise.all([stageOf('test', 7), stageOf('live', 9)])).to.deep.equal([
      ['test test 7', 'test\ntest'],
      ['live live 9', 'live\nlive'],
    ]);
  });

  it('do not trust what only an earlier run had in its files', async () => {
    const asCondition = { debug: null, when: '{{ said.stdout }}' };
    const fromHost = [{ command: 'cat rule', register: 'said' }, asCondition];
    await results(new Project(), [{ debug: { msg: '6 * 7 == 42' } }]);

    expect((await results(new Project({ rule: '6 * 7 == 42' }), fromHost))[1]).to.include({ status: 'failed' });
  });
});
