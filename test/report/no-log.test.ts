import { expect } from 'chai';
import { mayQuote } from '../../src/errors/excerpts.js';
import { Project } from '../support/project.js';

const HIDDEN_TASKS = `
- hosts: h1
  gather_facts: false
  ignore_errors: true
  vars:
    ansible_become_password: PLANTED-become
  tasks:
    - fail: {msg: the task below a password}
    - no_log: true
      block:
        - copy: {content: "PLANTED-content\\n", dest: file}
        - lineinfile: {path: file, line: "{{ item }}"}
          loop: [PLANTED-item]
          loop_control: {label: "{{ item }}"}
          notify: tell
        - shell: echo PLANTED-output; echo PLANTED-error >&2; false
          retries: 1
          delay: 0
        - debug: {msg: "{{ lookup('file', 'PLANTED-name', errors='warn') }}"}
        - debug: {msg: "{{ {}['PLANTED-key'] }}"}
        - debug:
          when: "'PLANTED-condition'"
        - debug:
          when: "'PLANTED-skipped' == ''"
        - debug:
          loop: PLANTED-no-list
        - assert: {that: "'PLANTED-assertion' == ''"}
        - set_fact: {kept: PLANTED-fact}
        - file: {path: file, mode: PLANTED-mode}
        - include_tasks: more.yml
          loop: [PLANTED-included]
        - include_vars: PLANTED-absent.yml
        - {debug: {msg: PLANTED-flow}, delegate_to: localhost}
    - fail: {msg: the task below a hidden one}
  handlers:
    - name: tell
      fail: {msg: PLANTED-handler}
      no_log: "{{ true }}"
`;

describe('no_log', () => {
  it('holds in results, diffs, labels, retries, errors, warnings, excerpts, live output, events, the log and reports', async () => {
    const project = new Project({ 'site.yml': HIDDEN_TASKS, 'more.yml': '- debug:\n' });
    const flags = ['-vvvv', '--diff', '--live', '--profile', '--events', 'events'];
    const env = { ANSIBLE_LOG_PATH: 'log', CONN3X_REPORT: 'r.html,r.md,r.xml' };
    const { code, stdout, stderr } = await project.run(['-i', 'inventory', 'site.yml', ...flags], { env });
    const written = ['events', 'log', 'r.html', 'r.md', 'r.xml'].map((name) => project.read(name)).join('\n');
    expect((stdout + stderr + written).match(/.*PLANTED.*/g)).to.equal(null);
    expect([code, project.read('file')]).to.deep.equal([0, 'PLANTED-content\nPLANTED-item\n']);
    expect(stdout).to.include('- fail: {msg: the task below a hidden one}').and.include('RUNNING HANDLER [tell]');
    expect(stderr).to.include('a warning is hidden by no_log');
  });

  const play = (task: string) => ({ 'site.yml': `- hosts: h1\n  gather_facts: false\n  tasks:\n${task}` });
  const faults: [string, Record<string, string>, string[]?][] = [
    ['broken YAML', play('    - no_log: true\n      command: login: PLANTED: x\n')],
    ['an unknown alias', play('    - no_log: true\n      command: *PLANTED\n')],
    ['an unknown keyword', play('    - {command: login PLANTED, regster: a, no_log: true}\n')],
    ['an open quote', play('    - command: login "PLANTED\n      no_log: true\n')],
    ['a missing filter', play('    - command: "{{ \'PLANTED\' | absent }}"\n      no_log: true\n')],
    ['a keyword of the wrong type', play('    - debug:\n      vars: PLANTED\n      no_log: true\n')],
    [
      'a file that is imported under no_log',
      { ...play('    - {import_tasks: in/site.yml, no_log: true}\n'), 'in/site.yml': '- command: login: PLANTED: x\n' },
    ],
    [
      'a file that is included under no_log',
      {
        ...play('    - {block: [include_tasks: in/site.yml], no_log: true}\n'),
        'in/site.yml': '- {command: login PLANTED, regster: a}\n',
      },
    ],
    [
      'the defaults of a role under no_log',
      {
        ...play('    - {import_role: {name: app, defaults_from: site}, no_log: true}\n'),
        'roles/app/defaults/site.yml': 'key: PLANTED: x\n',
      },
    ],
    ['broken JSON in -e', play('    - debug:\n'), ['-e', '{"key": "PLANTED" x}']],
    ['a broken template in -e', play('    - debug: {msg: "{{ key }}"}\n'), ['-e', '{"key": "PLANTED{{ x"}']],
    ['a broken password in the inventory', { ...play('    - debug:\n'), inventory: 'h1 ansible_password="PLANTED\n' }],
  ];
  for (const [what, files, flags = []] of faults) {
    it(`the error for ${what} gives its place and not its text`, async () => {
      const { stdout, stderr } = await new Project(files).run(['-i', 'inventory', 'site.yml', ...flags]);
      expect(stdout + stderr)
        .to.match(/(site\.yml|-e|inventory):\d+:\d+/)
        .and.not.include('PLANTED');
    });
  }

  it('hides the lines of the play, block or task that has it, and no others', () => {
    const lines = [
      ['- hosts: all', true],
      ['  tasks:', true],
      ['  - command: a', false],
      ['    loop:', false],
      ['    - b', false],
      ['', false],
      ['    no_log: yes', false],
      ['  - command: c', true],
      ['    no_log: false', true],
      ['- tasks:', false],
      ['  - command: d', false],
      ['  no_log: "{{ hide }}"', false],
    ] as const;
    const file = { path: 'site.yml', text: lines.map(([text]) => text).join('\n') };
    const starts = [...file.text.matchAll(/^/gm)].map(({ index }) => index);
    expect(starts.map((offset) => mayQuote({ file, offset }))).to.deep.equal(lines.map(([, quoted]) => quoted));
  });
});
