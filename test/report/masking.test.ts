import { expect } from 'chai';
import fc from 'fast-check';
import { SecretMask } from '../../src/report/secrets/mask.js';
import { maskedDiff } from '../../src/report/secrets/masked-diff.js';
import { maskingListener } from '../../src/report/secrets/masked-events.js';
import { encrypt } from '../../src/vault/keyring.js';
import { runIn } from '../cli/commands.js';
import { Project } from '../support/project.js';

const sealed = (text: string) => encrypt(Buffer.from(text), { label: 'default', password: Buffer.from('key') });
const maskOf = (...secrets: string[]) => new SecretMask({ pieces: () => new Set(secrets) });

const SITE = `
- hosts: h1
  gather_facts: false
  vars:
    inline: !vault |
${sealed('PLANTED "inline" é').replace(/^(?=.)/gm, '      ')}
  tasks:
    - name: Write {{ whole }}
      copy: {content: "password={{ whole }}\\n{{ inline | to_json }}\\n{{ short }}\\n", dest: conf}
      notify: restart
    - copy: {src: key.pem, dest: key}
    - lineinfile: {path: users, line: "{{ item.token }}", create: true}
      loop: [{token: "{{ whole }}"}]
    - {command: "echo {{ whole }}", check_mode: false}
    - {debug: {msg: "{{ {}[whole] }}"}, ignore_errors: true}
    - {assert: {that: whole == 'other'}, ignore_errors: true}
    - {shell: "echo {{ whole }} >&2; false", check_mode: false}
  handlers: [{name: restart, debug: }]
`;

const FILES = ['events', 'log', 'r.html', 'r.md', 'r.xml'];
const OUTPUTS = '--vault-password-file password --events events --report r.html --report r.md --report r.xml'.split(
  ' ',
);

function vaultedProject(site = SITE) {
  return new Project({
    'site.yml': site,
    password: 'key',
    'group_vars/all.yml': sealed('whole: PLANTED-whole\nshort: visible\n'),
    'key.pem': sealed('PLANTED-first-line\nPLANTED-second-line\n'),
    conf: 'password=PLANTED-before-rotation\n',
    'ansible.cfg': '[defaults]\nlog_path = log\n',
  });
}

describe('text from a vault', () => {
  for (const flags of ['--diff -vvv --live --profile', '--plan']) {
    it(`is masked in all that ${flags} prints and writes`, async () => {
      const project = vaultedProject();
      const { code, stdout, stderr } = await project.run([
        '-i',
        'inventory',
        'site.yml',
        ...OUTPUTS,
        ...flags.split(' '),
      ]);
      const outputs = [stdout, stderr, ...FILES.map((name) => project.read(name))];
      expect(outputs.join('\n').match(/.{0,80}PLANTED.{0,40}/g) ?? []).to.deep.equal([]);
      expect(stdout)
        .to.include('-password=********(old)\n')
        .and.include('+password=********\n')
        .and.include('+visible');
      for (const name of FILES) expect(project.read(name), name).to.include('********');
      expect(code).to.equal(2);
    });
  }

  it('reaches the host as it is, and shows under --show-secrets', async () => {
    const project = vaultedProject();
    const { stdout } = await project.run(['-i', 'inventory', 'site.yml', ...OUTPUTS, '--diff', '--show-secrets']);
    expect(stdout).to.include('+password=PLANTED-whole');
    expect(project.read('key')).to.equal('PLANTED-first-line\nPLANTED-second-line\n');
  });

  it('is shown by debug, though not in the log or a report', async () => {
    const project = vaultedProject('- {hosts: h1, gather_facts: false, tasks: [debug: {var: whole}]}');
    const { stdout } = await project.run(['-i', 'inventory', 'site.yml', ...OUTPUTS]);
    expect(stdout).to.include('"whole": "PLANTED-whole"');
    expect(FILES.filter((name) => project.read(name).includes('PLANTED'))).to.deep.equal(['events']);
  });

  it('is masked in an error that ends the run, and by --explain', async () => {
    const project = vaultedProject(
      '- {hosts: h1, strategy: "{{ whole }}", vars: {url: "db://{{ whole }}"}, tasks: []}',
    );
    project.write({ 'vault.yml': sealed('whole: PLANTED-whole') });
    const args = ['-i', 'inventory', 'site.yml', '-e', '@vault.yml', '--vault-password-file', 'password'];
    const { stderr } = await project.run(args);
    const { stdout } = await project.run([...args, '--explain', 'url']);
    for (const text of [stderr, stdout]) expect(text).to.include('********').and.not.include('PLANTED');
  });

  it('is masked by an ad hoc command, and in its tree', async () => {
    const project = vaultedProject();
    const { stdout } = await runIn(project, 'adhoc', ['h1', '-a', 'echo {{ whole }}', '-t', 'tree', ...OUTPUTS]);
    expect(stdout).to.equal('h1 | CHANGED | rc=0 >>\n********\n');
    expect([...FILES, 'tree/h1'].filter((name) => project.read(name).includes('PLANTED'))).to.deep.equal([]);
  });
});

describe('the mask', () => {
  it('leaves no secret in any text, however they overlap', () => {
    const word = (minLength: number, maxLength: number) =>
      fc.string({ unit: fc.constantFrom('a', 'b'), minLength, maxLength });
    const property = fc.property(fc.array(word(8, 10), { minLength: 1 }), fc.array(word(0, 4)), (secrets, fillers) => {
      const masked = maskOf(...secrets).text(secrets.map((secret, index) => secret + (fillers[index] ?? '')).join(''));
      expect(secrets.filter((secret) => masked.includes(secret))).to.deep.equal([]);
    });
    fc.assert(property, { seed: 16, numRuns: 300 });
  });

  it('keeps a change from one secret to another visible', () => {
    const diff = maskedDiff(
      { before: 'a=first-secret\nb=1\n', after: 'a=second-secret\nb=1\n' },
      maskOf('first-secret', 'second-secret'),
    );
    expect([diff.before, diff.after]).to.deep.equal(['a=********(old)\nb=1\n', 'a=********\nb=1\n']);
  });

  it('finds a secret that live output cut in two', () => {
    const texts: string[] = [];
    const listener = maskingListener(
      maskOf('a long secret'),
      (event) => event.kind === 'output' && texts.push(event.text),
    );
    const task = { name: 'task' };
    for (const text of ['one\na long ', 'secret\ntwo']) listener({ kind: 'output', host: 'h1', task, text });
    listener({ kind: 'host-start', host: 'h1', task });
    expect(texts).to.deep.equal(['one\n', '********\n', 'two']);
  });
});
