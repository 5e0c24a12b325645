import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { Project, ROOT } from '../support/project.js';

const RECORDED = join(ROOT, 'test/report/fixtures/console');
const OUR_ENDING = /^(FAILURES|HANDLER PLAN) \*+\n[^]*/m;

const play = (tasks: string, hosts = 'h1') => ({
  'site.yml': `- hosts: ${hosts}\n  gather_facts: false\n  tasks:\n${tasks}`,
});

describe('the console', () => {
  for (const name of readdirSync(RECORDED).filter((file) => file.endsWith('.txt'))) {
    const [flags, ...expected] = readFileSync(join(RECORDED, name), 'utf8').split('\n');
    it(`prints what ansible-core 2.20 prints for ${flags}`, async () => {
      const project = new Project();
      cpSync(RECORDED, project.folder, { recursive: true });
      const { stdout } = await project.run(['-i', 'inventory', '-f', '1', ...flags.split(' ')]);
      expect(
        stdout
          .replaceAll(project.folder, 'FOLDER')
          .replace(OUR_ENDING, '')
          .replace(/^Following ansible-core .*\n/m, ''),
      ).to.equal(expected.join('\n'));
    });
  }

  it('prints results as YAML when callback_result_format asks for it', async () => {
    const project = new Project(play('    - debug: {msg: {text: "one\\ntwo", list: [1, "yes"]}}\n'));
    const { stdout } = await project.run(undefined, { env: { ANSIBLE_CALLBACK_RESULT_FORMAT: 'yaml' } });
    const lines = ['msg:', '    list:', '    - 1', "    - 'yes'", '    text: |-', '        one', '        two'];
    expect(stdout).to.include(`ok: [h1] => \n${lines.map((line) => `    ${line}\n`).join('')}`);
  });

  it('leaves out skipped and ok hosts, and the banner of a task with nothing to show', async () => {
    const tasks =
      '    - {name: quiet, debug: }\n    - {name: loud, debug: , changed_when: true, when: "\'db\' in group_names"}\n';
    const env = { ANSIBLE_DISPLAY_OK_HOSTS: 'no', ANSIBLE_DISPLAY_SKIPPED_HOSTS: 'no' };
    const { stdout } = await new Project(play(tasks, 'all')).run(undefined, { env });
    expect(stdout.match(/^(TASK|ok:|changed:|skipping:) \[\w+\]/gm)).to.deep.equal(['TASK [loud]', 'changed: [h3]']);
  });

  for (const format of ['json', 'yaml']) {
    it(`lets no host drive the terminal or forge a line or an event, with results as ${format}`, async () => {
      const project = new Project({
        hostile: 'a\x1b[2J\x1b]0;title\x07\u009b31m\rb\u202e\nok: [forged]\n{"kind":"forged"}\nPLAY RECAP ***\n',
        ...play(`
    - {command: cat hostile, register: said}
    - {name: "{{ said.stdout }}", debug: {msg: "{{ item }}"}, loop: ["{{ said.stdout }}"]}
    - copy: {content: "{{ said.stdout }}", dest: copied}
    - fail: {msg: "{{ said.stdout }}"}
`),
      });
      const flags = ['-i', 'inventory', 'site.yml', '-vvv', '--diff', '--live', '--profile', '--events', 'events'];
      const { stdout, stderr } = await project.run(flags, { env: { ANSIBLE_CALLBACK_RESULT_FORMAT: format } });
      const events = project.read('events');
      expect(stdout + stderr + events).to.not.match(/[^\P{Cc}\n\t]|\u202e/u);
      expect(stdout.match(/^(ok: \[forged|PLAY RECAP)/gm)).to.deep.equal(['PLAY RECAP']);
      expect(stdout).to.include('  h1 | ok: [forged]\n');
      const kinds = events
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line).kind);
      expect(kinds).to.include('output').and.not.include('forged');
    });
  }

  it('finishes the run when its reader has gone', async () => {
    const tasks = '    - debug: {msg: "{{ \'x\' * 3000000 }}"}\n    - shell: touch {{ inventory_hostname }}\n';
    const project = new Project(play(tasks, 'web'));
    const { child, done } = project.start();
    child.stdout.once('data', () => child.stdout.destroy());
    const { code, stderr } = await done;
    expect([code, stderr, existsSync(project.path('h1')), existsSync(project.path('h2'))]).to.deep.equal([
      0,
      '',
      true,
      true,
    ]);
  });
});
