import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { Project } from '../support/project.js';

const FIRST_PLAY = '- hosts: h1\n  gather_facts: false\n  tasks:\n    - shell: touch {{ playbook_dir }}/ran\n';
const STACK_TRACE = /^\s+at .*:\d+:\d+\)?$|This is a bug/m;

const aliasBomb = Array.from({ length: 12 }, (_, level) => {
  const items = Array(9).fill(level === 0 ? 'x' : `*a${level - 1}`);
  return `    a${level}: &a${level} [${items.join(', ')}]\n`;
}).join('');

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

  const inTemplates: [string, string, RegExp][] = [
    ['a variable cycle', '{{ a }}', /a -> b -> a|[Rr]ecursi/],
    ['range.constructor', "{{ range.constructor('return process.pid')() }}", /constructor/],
    ['50,000 nested brackets in a template', `{{ ${'['.repeat(50_000)}${']'.repeat(50_000)} }}`, /deep|nest/],
  ];
  for (const [what, template, message] of inTemplates) {
    it(`${what} fails its task with its place, and neither that task nor a later one runs`, async () => {
      const tasks = `    - shell: "touch ran; echo ${template}"\n    - shell: touch ran\n`;
      const site = `- hosts: h1\n  gather_facts: false\n  vars: {a: "{{ b }}", b: "{{ a }}"}\n  tasks:\n${tasks}`;
      const project = new Project({ 'site.yml': site });
      const { code, stdout, stderr } = await project.run();
      expect(stdout)
        .to.match(message)
        .and.match(/^Origin: .*site\.yml:\d+:\d+$/m);
      expect(stdout + stderr).to.not.match(STACK_TRACE);
      expect(stdout.length).to.be.below(2000);
      expect([code, existsSync(project.path('ran'))]).to.deep.equal([2, false]);
    });
  }
});
