import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { eventually } from '../../support/hosts.js';
import { PLAYBOOK_COMMAND, Project } from '../../support/project.js';

const WATCHED = String.raw`
- hosts: web
  gather_facts: false
  tasks:
    - {name: Change, debug: {msg: m}, changed_when: true, notify: restart}
    - name: Wait until the test lets it go
      shell: printf 'early\033[2J\n'; until [ -e {{ inventory_hostname }} ]; do sleep 0.05; done
  handlers: [{name: restart, debug: {msg: m}}]
`;

const PROMPTED = `
- hosts: h1
  gather_facts: false
  vars_prompt:
    - {name: hidden, prompt: Token, confirm: true}
    - {name: shown, prompt: Release, private: false}
  tasks: [copy: {content: "{{ hidden }} {{ shown }}", dest: answers}]
`;

describe('on a terminal', () => {
  let close = () => {};
  before(() => {
    if (!existsSync('/usr/bin/tmux')) throw new Error('The system tests need: tmux (Debian package tmux)');
  });
  afterEach(() => close());

  /** The command in a tmux window, which stays open after it has ended. */
  function terminal(site: string, flags: string, columns: number) {
    const project = new Project({ 'site.yml': site });
    const env = {
      PATH: process.env.PATH,
      HOME: project.folder,
      LANG: 'C.UTF-8',
      SHELL: '/bin/sh',
      CONN3X_STATE_DIR: project.path('state'),
    };
    const tmux = (...words: string[]) =>
      execFileSync('tmux', ['-u', '-S', project.path('socket'), ...words], { cwd: project.folder, env }).toString();
    const command = `${PLAYBOOK_COMMAND.map((word) => `'${word}'`).join(' ')} -i inventory site.yml ${flags}`;
    tmux('new', '-d', '-x', String(columns), '-y', '80', `trap : INT; ${command}; echo "exit $?"; cat`);
    close = () => void tmux('kill-server');
    const screen = (...options: string[]) => tmux('capture-pane', '-p', ...options).trimEnd();
    const until = (pattern: RegExp) => eventually(() => pattern.test(screen()));
    const answer = (question: RegExp, ...keys: string[]) => until(question).then(() => tmux('send', ...keys));
    return { project, screen, until, answer };
  }

  for (const [columns, status] of [
    [120, /\n1\/2 hosts done · Wait until the test lets it go: h2 \d+s · 2 handlers queued$/],
    [36, /\n1\/2 · Wait until.*… \d+s · 2 queued$/],
  ] as const) {
    it(`${columns} columns wide, a run has colour, live output and a status line that leaves no trace`, async () => {
      const { project, screen, until } = terminal(WATCHED, '--live', columns);
      project.write({ h1: '' });
      await until(status);
      await until(/^ {2}h2 \| early\\u001b\[2J$/m);
      project.write({ h2: '' });
      await until(/exit 0/);
      expect(screen()).to.not.include('·');
      expect(screen().split('\n')).to.include('TASK [Change] '.padEnd(columns, '*'));
      expect(screen('-e')).to.include('\x1b[33mchanged: [h1]');
    });
  }

  it('a narrow plan is broken between words, and has colour', async () => {
    const site =
      '- {hosts: all, gather_facts: false, tasks: [{name: Write the greeting of the day, copy: {content: "hi\\n", dest: motd}}]}';
    const { screen, until } = terminal(site, '--plan', 30);
    await until(/exit 0/);
    expect(screen().split('\n').slice(0, 3)).to.deep.equal([
      'TASK Write the greeting of the',
      '     day (site.yml:1)',
      '  h[1:3] (3 hosts)',
    ]);
    expect(screen('-e')).to.include('\x1b[32m+hi');
  });

  it('passwords and private answers are not shown, and a mistyped one is asked again', async () => {
    const { project, screen, until, answer } = terminal(PROMPTED, '-K', 80);
    await answer(/BECOME password:$/, 'typed-become', 'Enter');
    for (const again of ['typed-wrong', 'typed-token']) {
      await answer(/\nToken:$/, 'typed-token', 'Enter');
      await answer(/confirm Token:$/, again, 'Enter');
    }
    await answer(/Release:$/, 'v7', 'Enter');
    await until(/exit 0/);
    expect(screen()).to.include('DO NOT MATCH').and.include('Release: v7').and.not.include('typed');
    expect(project.read('answers')).to.equal('typed-token v7');
  });

  it('Ctrl-C at a question ends the run before any task', async () => {
    const { project, until, answer } = terminal(PROMPTED, '', 80);
    await answer(/Token:$/, 'C-c');
    await until(/exit 99/);
    expect(existsSync(project.path('answers'))).to.equal(false);
  });
});
