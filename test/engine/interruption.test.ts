import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { eventually } from '../support/hosts.js';
import { handlersRun, Project, recapOf } from '../support/project.js';

const STEP = 'shell: "echo {{ item | default(0) }} >>log; until [ -e go ]; do sleep 0.05; done"';
const site = (tasks: string, handler = 'debug: ', keywords = '') => `
- hosts: h1
  gather_facts: false
  ignore_errors: true
  vars: {conn3x_state_dir: "{{ playbook_dir }}/state"}
  ${keywords}
  tasks: [${tasks}]
  handlers: [{name: restart, ${handler}}]
`;

/** Interrupts the run while its first command is at work. */
async function interrupt(project: Project) {
  const run = project.start();
  await eventually(() => existsSync(project.path('log')));
  run.child.kill('SIGINT');
  await eventually(() => run.printed.stderr.includes('waiting for running tasks'));
  project.write({ go: '' });
  return run.done;
}

describe('the first Ctrl-C', () => {
  for (const [what, keywords, message] of [
    ['item', 'loop: [0, 1, 2]', 'before item 2 of 3'],
    ['item, and cuts the pause short', 'loop: [0, 1], loop_control: {pause: 600}', 'before item 2 of 2'],
    ['attempt, and cuts the delay short', 'until: false, delay: 600, failed_when: false', 'before attempt 2'],
  ]) {
    it(`starts no further ${what}, and lists what the finished work notifies`, async () => {
      const project = new Project({ 'site.yml': site(`{name: Change, ${STEP}, ${keywords}, notify: restart}`) });

      const { code, stdout } = await interrupt(project);

      expect([code, project.read('log'), recapOf(stdout, 'h1').failed]).to.deep.equal([99, '0\n', 1]);
      expect(stdout).to.include(message).and.include('on h1: notified by "Change"; the run was interrupted');
    });
  }

  it('leaves a handler owed whose loop it cut short', async () => {
    const change = '{copy: {content: a, dest: "{{ playbook_dir }}/file"}, notify: restart}';
    const project = new Project({ 'site.yml': site(change, `${STEP}, loop: [0, 1]`, 'durable_handlers: true') });

    await interrupt(project);
    const { code, stdout } = await project.run();

    expect([code, handlersRun(stdout), project.read('log')]).to.deep.equal([0, ['restart'], '0\n0\n1\n']);
  });
});

describe('the second Ctrl-C', () => {
  it('leaves owed what the command that it killed notifies', async () => {
    const task = `{${STEP}, args: {creates: log}, notify: restart}`;
    const project = new Project({ 'site.yml': site(task, 'debug: ', 'durable_handlers: true') });
    const run = project.start();
    await eventually(() => existsSync(project.path('log')));
    run.child.kill('SIGINT');
    await eventually(() => run.printed.stderr.includes('waiting for running tasks'));
    run.child.kill('SIGINT');
    await run.done;

    expect(handlersRun((await project.run()).stdout)).to.deep.equal(['restart']);
  });
});
