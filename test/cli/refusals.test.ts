import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { Project, recapOf } from '../support/project.js';

const FIRST_PLAY = '- hosts: h1\n  gather_facts: false\n  tasks:\n    - shell: touch {{ playbook_dir }}/ran\n';
const STACK_TRACE = /^\s+at .*:\d+:\d+\)?$|This is a bug/m;

const aliasBomb = Array.from({ length: 12 }, (_, level) => {
  const items = Array(9).fill(level === 0 ? 'x' : `*a${level - 1}`);
  return `    a${level}: &a${level} [${items.join(', ')}]\n`;
}).join('');

const using = (template: string) => `- hosts: h1\n  tasks:\n    - debug: {msg: "${template}"}\n`;

describe('bad input', () => {
  const atLoad: [string, string, RegExp, Record<string, string>?][] = [
    [
      'bad indentation',
      '- hosts: h1\n  tasks:\n    - name: a\n     debug:\n',
      /site\.yml:8:\d+: this is not valid YAML/,
    ],
    ['a misspelt keyword', '- hosts: h1\n  tasks:\n    - debug:\n      regster: a\n', /site\.yml:8:7: [^]*"register"/],
    ['a missing role', '- hosts: h1\n  roles: [absent]\n', /site\.yml:6:11: .*absent/],
    [
      'an import cycle',
      '- hosts: h1\n  tasks:\n    - import_tasks: a.yml\n',
      /[ab]\.yml:1:\d+: .*a\.yml/,
      { 'a.yml': '- import_tasks: b.yml\n', 'b.yml': '- import_tasks: a.yml\n' },
    ],
    [
      'a variable cycle',
      `${using('{{ a }}')}  vars: {a: "{{ b | upper }}", b: "-{{ a }}"}\n`,
      /site\.yml:8:\d+: .*a -> b -> a/,
    ],
    [
      'a variable that is its own default',
      `${using('{{ a }}')}  vars: {a: "{{ a | default(1) }}"}\n`,
      /site\.yml:8:\d+: .*a -> a/,
    ],
    ['range.constructor', using("{{ range.constructor('return process.pid')() }}"), /site\.yml:7:\d+: .*'constructor'/],
    [
      '50,000 nested brackets in a template',
      using(`{{ ${'['.repeat(50_000)}${']'.repeat(50_000)} }}`),
      /site\.yml:7:\d+: .*nested/,
    ],
    ['an alias bomb', `- hosts: h1\n  vars:\n${aliasBomb}`, /site\.yml:\d+:\d+: .*alias/],
    [
      '50,000 nested brackets',
      `- hosts: h1\n  vars:\n    a: ${'['.repeat(50_000)}${']'.repeat(50_000)}\n`,
      /site\.yml:7:\d+: .*(deep|nest)/,
    ],
  ];
  for (const [what, play, message, files] of atLoad) {
    it(`${what} is refused with its place before any task runs`, async () => {
      const project = new Project({ 'site.yml': FIRST_PLAY + play, ...files });
      const { code, stdout, stderr } = await project.run();
      expect(stderr).to.match(message).and.not.match(STACK_TRACE);
      expect(stderr.length).to.be.below(1000);
      expect([code === 0, stdout, existsSync(project.path('ran'))]).to.deep.equal([false, '', false]);
    });
  }

  const cyclic = '{a: "{{ b }}", b: "{{ a }}"}';
  const use = 'debug: {msg: "{{ a }}"}';
  const harmless: [string, string, Record<string, string>?, string[]?][] = [
    ['is unused', 'tasks: [debug: ]'],
    ['is used under when', `tasks: [{${use}, when: false}]`],
    ['is used under ignore_errors', `tasks: [{${use}, ignore_errors: true}]`],
    ['is used under a rescue', `tasks: [{block: [${use}], rescue: [debug: ]}]`],
    ['is used in a branch', 'tasks: [debug: {msg: "{{ a if false else 1 }}{{ 1 or a }}{{ 1 | default(a) }}"}]'],
    ['is hidden by the template', 'tasks: [debug: {msg: "{% set a = 1 %}{{ a }}"}]'],
    ['is left out by tags', `tasks: [{${use}, tags: never}]`],
    ['is broken by -e', `tasks: [${use}]`, {}, ['-e', 'b=1']],
    ["is broken by the task's vars", `tasks: [{${use}, vars: {b: 1}}]`],
    ['is broken by set_fact', `tasks: [set_fact: {b: 1}, ${use}]`],
    ['is broken by a computed set_fact', `tasks: [set_fact: {"{{ 'b' }}": 1}, ${use}]`],
    ['is broken by register', `tasks: [{debug: , register: b}, ${use}]`],
    ['is broken by include_vars', `tasks: [include_vars: b.yml, ${use}]`, { 'b.yml': 'b: 1' }],
    ['is broken by a prompt', `vars_prompt: [{name: b, default: x}], tasks: [${use}]`],
    ["is broken by the host's vars file", `vars_files: ["{{ inventory_hostname }}"], tasks: [${use}]`, { h1: 'b: 1' }],
    [
      'is broken by a handler',
      `pre_tasks: [{debug: , changed_when: true, notify: h}], tasks: [${use}], handlers: [{name: h, set_fact: {b: 1}}]`,
    ],
    [
      'is broken by an included file',
      `tasks: [include_tasks: "{{ 'b' }}.yml", ${use}]`,
      { 'b.yml': '- set_fact: {b: 1}' },
    ],
  ];
  for (const [how, rest, files, flags = []] of harmless) {
    it(`a variable cycle that ${how} stops nothing, as in Ansible`, async () => {
      const project = new Project({
        'site.yml': `- {hosts: h1, gather_facts: false, vars: ${cyclic}, ${rest}}`,
        ...files,
      });
      expect((await project.run(['-i', 'inventory', 'site.yml', ...flags])).code).to.equal(0);
    });
  }

  it('a variable cycle that only some hosts have fails those hosts at the task', async () => {
    const project = new Project({
      'site.yml': `- {hosts: web, gather_facts: false, tasks: [${use}]}`,
      'group_vars/web.yml': cyclic,
      'host_vars/h2.yml': 'b: 1',
    });
    const { code, stdout } = await project.run();
    expect(stdout).to.include('a -> b -> a').and.not.match(STACK_TRACE);
    expect([code, recapOf(stdout, 'h1').failed, recapOf(stdout, 'h2').ok]).to.deep.equal([2, 1, 1]);
  });
});
