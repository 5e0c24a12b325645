import { inspect } from 'node:util';
import { expect } from 'chai';
import { encrypt, Keyring } from '../../src/vault/keyring.js';
import { FileLoader } from '../../src/yaml/file-loader.js';
import { Project } from '../support/project.js';

const SECRET = { label: 'default', password: Buffer.from('pw') };
const vaulted = (text: string) => encrypt(Buffer.from(text), SECRET);

describe('decrypted text', () => {
  it('is quoted by no error or event, however its file was read', async () => {
    const project = new Project({
      password: 'pw',
      'undefined.j2': vaulted('key=SEKRET {{ nope }}\n'),
      'syntax.j2': vaulted('key=a{{ b SEKRET }}\n'),
      'tag.j2': vaulted('key=a{%SEKRET%}\n'),
      'filter.j2': vaulted('key={{ 1 | SEKRET }}\n'),
      'item.j2': vaulted("key={{ {}['SEKRET\\n'] }}\n"),
      'outer.j2': '{% include "undefined.j2" %}',
      'twice.ini': vaulted('[a]\nSEKRET=1\nSEKRET=2\n'),
      'vars.yml': vaulted('broken: "a{{ b SEKRET }}"\n'),
      'site.yml': `
- hosts: h1
  gather_facts: false
  vars_files: [vars.yml]
  ignore_errors: true
  tasks:
    - template: {src: "{{ item }}.j2", dest: "{{ playbook_dir }}/out"}
      loop: [undefined, syntax, tag, filter, item, outer]
    - debug: {msg: "{{ lookup('template', 'undefined.j2') }}"}
    - debug: {msg: "{{ lookup('template', 'syntax.j2', errors='warn') }}"}
    - debug: {msg: "{{ lookup('ini', 'b', section='a', file='twice.ini') }}"}
    - debug: {var: broken}
`,
    });

    const args = ['-i', 'inventory', 'site.yml', '--vault-password-file', 'password', '--events', 'events', '-vvv'];
    const { stdout, stderr } = await project.run(args);

    expect(stdout + stderr)
      .to.include("'nope' is undefined")
      .and.include('syntax.j2:1:11')
      .and.include('ignored=4');
    expect(stdout + stderr + project.read('events')).not.to.include('SEKRET');
  });

  it('is known to its own run alone, value by value and line by line', () => {
    const inline = vaulted('inline').replaceAll('\n', '\n  ');
    const project = new Project({
      'vars.yml': vaulted('pin: 1234\nkeys: ["one\\ntwo", "pre{{ x }}post"]\n'),
      'plain.yml': `open: visible\nclosed: !vault |\n  ${inline}`,
      'app.conf': vaulted('token = "a b"\n'),
    });
    const [files, others] = [1, 2].map(() => new FileLoader({ vault: new Keyring([SECRET]) }));

    files.loadData(project.path('vars.yml'));
    files.loadData(project.path('plain.yml')).get('closed').open();
    files.readFile(project.path('app.conf'));

    const values = ['1234', 'one\ntwo', 'one', 'two', 'pre', 'post', 'pre{{ x }}post', 'inline'];
    expect([...files.vaultTexts.pieces()]).to.deep.equal([...values, 'token = "a b"', 'a b']);
    expect(others.vaultTexts.pieces().size).to.equal(0);
    expect([files, others].map((loader) => loader.isWrittenByUser('visible'))).to.deep.equal([true, false]);
  });

  it('is not in the dump of a position', () => {
    const project = new Project({ 'vars.yml': vaulted('key: SEKRET\n') });

    const { position } = new FileLoader({ vault: new Keyring([SECRET]) }).loadData(project.path('vars.yml'));

    expect(inspect(position) + JSON.stringify(position))
      .to.include('vars.yml')
      .and.not.include('SEKRET');
  });
});
