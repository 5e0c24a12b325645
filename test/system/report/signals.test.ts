import { existsSync, readdirSync } from 'node:fs';
import { expect } from 'chai';
import { eventually, everyProcess } from '../../support/hosts.js';
import { handlersRun, Project, recapOf } from '../../support/project.js';
import { Sshd } from '../../support/sshd.js';

// The file waits in its validation, written beside its target and not yet renamed.
const site = (strategy: string) => `
- hosts: all
  gather_facts: false
  strategy: ${strategy}
  force_handlers: true
  vars: {here: "{{ playbook_dir }}/{{ inventory_hostname }}"}
  tasks:
    - {name: Change, debug: , changed_when: true, notify: restart}
    - copy: {content: new, dest: "{{ here }}/file", validate: "sh {{ playbook_dir }}/validate {{ here }} %s"}
    - file: {path: "{{ here }}/later", state: touch}
  handlers: [{name: restart, debug: }]
`;

describe('signals over SSH', () => {
  let sshd: Sshd;
  before(async () => (sshd = await Sshd.start()));
  after(() => sshd.stop());

  /** With one fork, `first` is in the middle of its write and `second` waits for its turn. */
  async function midWrite(strategy: string) {
    const project = new Project({
      inventory: `${sshd.inventoryLine('first')}\n${sshd.inventoryLine('second')}\n`,
      'site.yml': site(strategy),
      validate: 'touch "$1.waiting"; until [ -e "$1.go" ]; do sleep 0.05; done',
      'first/file': 'old',
      'second/file': 'old',
      'tmp/.keep': '',
    });
    const run = project.start(['-i', 'inventory', 'site.yml', '-f', '1'], { env: { TMPDIR: project.path('tmp') } });
    await eventually(() => existsSync(project.path('first.waiting')));
    const state = () => [
      ...['first', 'second', 'tmp'].map((folder) => readdirSync(project.path(folder)).join()),
      ...['first', 'second'].map((host) => project.read(`${host}/file`)),
    ];
    const signal = async (name: NodeJS.Signals, answer: string) => {
      run.child.kill(name);
      await eventually(() => run.printed.stderr.includes(answer));
    };
    return { project, done: run.done, state, signal };
  }

  for (const [name, strategy] of [
    ['SIGINT', 'linear'],
    ['SIGTERM', 'free'],
  ] as const) {
    it(`one ${name} under ${strategy} lets the running task end, starts no other, and lists the dropped handlers`, async () => {
      const { project, done, state, signal } = await midWrite(strategy);
      await signal(name, 'waiting for running tasks');
      project.write({ 'first.go': '' });
      const { code, stdout } = await done;
      expect([code, recapOf(stdout, 'first').changed, handlersRun(stdout)]).to.deep.equal([99, 2, []]);
      expect(stdout).to.include('on first, second: notified by "Change"; the run was interrupted');
      expect(stdout).to.include('--limit first,second --notify restart');
      expect(state()).to.deep.equal(['file', 'file', '.keep', 'new', 'old']);
    });

    it(`a second ${name} under ${strategy} ends the task, and leaves the old file and no process`, async () => {
      const { project, done, state, signal } = await midWrite(strategy);
      await signal(name, 'waiting for running tasks');
      await signal(name, 'ending running tasks');
      const { code, stdout } = await done;
      expect(code).to.equal(99);
      expect(stdout).to.include('HANDLERS NOTIFIED AND NOT RUN');
      await eventually(() => !everyProcess().includes(project.path('validate')) && state()[0] === 'file', 10);
      expect(state()).to.deep.equal(['file', 'file', '.keep', 'old', 'old']);
    });
  }
});
