import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { encrypt, Keyring } from '../../src/vault/keyring.js';
import { Project, ROOT, start } from '../support/project.js';

const ONE = { label: 'default', password: Buffer.from('pässword one') };
const TWO = { label: 'prod', password: Buffer.from('two') };

class Vaults extends Project {
  constructor(files = {}) {
    super({ one: 'pässword one\n', two: 'two\n', sealed: encrypt(Buffer.from('a: 1\n'), TWO), ...files });
    mkdirSync(this.path('tmp'));
  }

  vault(words: string, { input = '', editor = '', env = {} } = {}) {
    this.write({ editor });
    const base = { PATH: process.env.PATH, HOME: this.folder, TMPDIR: this.path('tmp'), EDITOR: 'sh editor' };
    const command = [process.execPath, join(ROOT, 'dist/cli/vault.js'), ...words.split(' ')];
    return start(command, { cwd: this.folder, env: { ...base, ...env }, input }).done;
  }

  opened(name: string, secret = TWO) {
    const { label, plaintext } = new Keyring([secret]).decrypt(this.read(name), { name });
    return { label, text: plaintext.toString(), mode: statSync(this.path(name)).mode & 0o777 };
  }
}

describe('conn3x-vault', () => {
  it('encrypts, shows and decrypts a file, through a link', async () => {
    const project = new Vaults({ f: 'a: 1' });
    symlinkSync('f', project.path('link'));

    await project.vault('encrypt --vault-id prod@two link');
    expect(project.opened('f')).to.deep.equal({ label: 'prod', text: 'a: 1', mode: 0o600 });
    expect(await project.vault('view --vault-password-file two f')).to.deep.equal({
      code: 0,
      stdout: 'a: 1\n',
      stderr: '',
    });
    await project.vault('decrypt --vault-id two link');
    expect([project.read('f'), lstatSync(project.path('link')).isSymbolicLink()]).to.deep.equal(['a: 1', true]);
  });

  it('works from stdin to stdout, and to --output', async () => {
    const project = new Vaults();
    const { stdout } = await project.vault('encrypt --vault-id one', { input: 'piped' });
    await project.vault('decrypt --vault-id one --output plain', { input: stdout });

    expect(project.read('plain')).to.equal('piped');
  });

  it('prints strings as ansible-vault does', async () => {
    const env = { ANSIBLE_VAULT_ENCRYPT_SALT: 'fixed' };
    const expected = readFileSync(new URL('fixtures/strings.txt', import.meta.url), 'utf8');
    const project = new Vaults();

    expect((await project.vault('encrypt_string --vault-id one -n first alpha beta', { env })).stdout).to.equal(
      expected,
    );
    const piped = await project.vault('encrypt_string --vault-id one --stdin-name first beta', { env, input: 'alpha' });
    expect(piped.stdout).to.equal(expected);
  });

  it('rekeys, and keeps the mode', async () => {
    const project = new Vaults();
    chmodSync(project.path('sealed'), 0o640);
    await project.vault('rekey --new-vault-password-file one sealed', { env: { ANSIBLE_VAULT_PASSWORD_FILE: 'two' } });

    expect(project.opened('sealed', ONE)).to.deep.equal({ label: undefined, text: 'a: 1\n', mode: 0o640 });
  });

  it('changes no file if one of several is bad', async () => {
    const project = new Vaults({ f: 'plain' });
    const before = project.read('sealed');

    expect((await project.vault('encrypt --vault-id two f sealed')).stderr).to.include('sealed is already encrypted');
    expect((await project.vault('decrypt --vault-id two sealed f')).stderr).to.include('f is not encrypted');
    expect([project.read('f'), project.read('sealed')]).to.deep.equal(['plain', before]);
  });

  const refusals = [
    ['view --vault-id one sealed', 1, 'cannot decrypt sealed'],
    ['encrypt --vault-id a@one --vault-id b@two one', 5, '--encrypt-vault-id'],
    ['create --vault-id one --skip-tty-check sealed', 1, 'sealed exists'],
    ['view --vault-id two --output x sealed', 2, 'view does not take --output'],
    ['encrpyt', 2, 'did you mean "encrypt"?'],
  ] as const;
  for (const [words, code, message] of refusals) {
    it(`refuses ${words}`, async () => {
      const outcome = await new Vaults().vault(words);

      expect(outcome).to.include({ code, stdout: '' });
      expect(outcome.stderr).to.include(message);
    });
  }
});

describe('the editor of conn3x-vault', () => {
  it('creates a file', async () => {
    const project = new Vaults();
    await project.vault('create --vault-id prod@two --skip-tty-check new/f.yml', { editor: 'echo made > "$1"' });

    expect(project.opened('new/f.yml')).to.deep.equal({ label: 'prod', text: 'made\n', mode: 0o600 });
  });

  it('saves under the same label, and leaves no plain text, not even its own backup', async () => {
    const project = new Vaults();
    await project.vault('edit --vault-id one --vault-id two sealed', { editor: 'cp "$1" "$1~"; echo b: 2 >> "$1"' });

    expect(project.opened('sealed')).to.include({ label: 'prod', text: 'a: 1\nb: 2\n' });
    expect(readdirSync(project.path('tmp'))).to.deep.equal([]);
  });

  const endings = [
    ['changes nothing', 'true', 0],
    ['fails', 'echo half > "$1"; exit 1', 1],
    ['removes its file', 'rm "$1"', 1],
    ['is ended by a signal to the command', 'echo half > "$1"; kill $PPID; exec sleep 30', 1],
  ] as const;
  for (const [name, editor, code] of endings) {
    it(`leaves the file as it was, and no plain text, if it ${name}`, async () => {
      const project = new Vaults();
      const before = project.read('sealed');

      expect(await project.vault('edit --vault-id two sealed', { editor })).to.include({ code });
      expect([project.read('sealed'), readdirSync(project.path('tmp'))]).to.deep.equal([before, []]);
    });
  }

  it('keeps the new text, encrypted, if it cannot be saved', async () => {
    const project = new Vaults({ 'gone/f': encrypt(Buffer.from('old'), TWO) });
    const { stderr } = await project.vault('edit --vault-id two gone/f', { editor: 'echo new > "$1"; rm -r gone' });
    const [, rescue] = /kept, encrypted, in .*\/(tmp\/conn3x-vault-.*)/.exec(stderr);

    expect(project.opened(rescue).text).to.equal('new\n');
  });
});
