import { chmodSync, readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { expect } from 'chai';
import fc from 'fast-check';
import { UserError } from '../../src/errors/user-error.js';
import { encrypt, Keyring, openKeyring } from '../../src/vault/keyring.js';
import { Project } from '../support/project.js';

// The fixtures were written by ansible-vault 2.20.3 with these passwords.
const ONE = { label: 'default', password: Buffer.from('pässword one') };
const TWO = { label: 'prod', password: Buffer.from('two') };
const SETTINGS = { vaultIdentity: 'default', vaultIdentityList: [], vaultIdMatch: false, askVaultPass: false };

const fixture = (name) => readFileSync(new URL(`fixtures/${name}.vault`, import.meta.url), 'latin1');
const open = (text, keyring = new Keyring([ONE, TWO])) => keyring.decrypt(text, { name: 'f.yml' }).plaintext;

describe('the vault', () => {
  it('opens what ansible-vault wrote', () => {
    expect(open(fixture('format-1.1')).toString()).to.equal('secret: café\n');
    expect([...open(fixture('format-1.2'))]).to.deep.equal([...Array(256).keys()]);
    expect(open(fixture('empty'))).to.have.length(0);
  });

  it('writes the bytes that ansible-vault writes, given the same salt', () => {
    expect(encrypt(Buffer.from('secret: café\n'), TWO, 'fixed')).to.equal(fixture('fixed-salt'));
  });

  it('opens a file that was saved with CRLF', () => {
    expect(open(fixture('fixed-salt').replaceAll('\n', '\r\n')).toString()).to.equal('secret: café\n');
  });

  it('gives back any bytes', () => {
    const roundTrip = (bytes) => open(encrypt(Buffer.from(bytes), ONE)).equals(bytes);
    fc.assert(fc.property(fc.uint8Array({ maxLength: 40, size: 'max' }), roundTrip), { seed: 1, numRuns: 20 });
  });

  it('names the file when the password is wrong or missing, or the text is altered or cut', () => {
    const text = fixture('format-1.1');
    const altered = text.replace(/..\n$/, (end) => (end === '30\n' ? '31\n' : '30\n'));

    expect(() => open(text, new Keyring([TWO]))).to.throw(
      UserError,
      /f.yml: no vault password that was given opens it/,
    );
    expect(() => open(text, new Keyring([]))).to.throw(UserError, /f.yml: no vault password was given/);
    expect(() => open(altered)).to.throw(UserError, /f.yml: no vault password that was given opens it/);
    expect(() => open(text.slice(0, 100))).to.throw(UserError, /f.yml: it is damaged/);
  });

  it('tries a password with another label unless vault_id_match is set', () => {
    const secrets = [{ ...TWO, label: 'dev' }];

    expect(open(fixture('format-1.2'), new Keyring(secrets))).to.have.length(256);
    expect(() => open(fixture('format-1.2'), new Keyring(secrets, { ...SETTINGS, vaultIdMatch: true }))).to.throw(
      UserError,
    );
  });

  it('shows no password when it is inspected', () => {
    expect(inspect(new Keyring([TWO]), { depth: null, showHidden: true })).not.to.match(/Buffer|two/);
  });
});

describe('vault passwords', () => {
  const project = new Project({
    plain: ' one \r\n',
    empty: '\n',
    'keys-client.sh': '#!/bin/sh\necho " $*"',
    failing: '#!/bin/sh\nexit 2',
    executable: 'echo guessed',
  });
  for (const name of ['keys-client.sh', 'failing', 'executable']) chmodSync(project.path(name), 0o755);
  const read = async (sources) =>
    (await openKeyring({ settings: SETTINGS, ...sources }))
      .secrets()
      .map(({ label, password }) => `${label}=${password}`);
  const refusal = (name) => read({ passwordFiles: [project.path(name)] }).then(String, (error) => error.message);

  it('come from files, scripts and prompts, in order', async () => {
    const vaultIds = [project.path('plain'), `dev@${project.path('keys-client.sh')}`, 'prod@prompt'];

    expect(await read({ vaultIds, prompt: async (question) => question })).to.deep.equal([
      'default=one',
      'dev= --vault-id dev',
      'prod=Vault password (prod):',
    ]);
  });

  it('are refused with a reason', async () => {
    expect(await refusal('empty')).to.match(/empty is empty/);
    expect(await refusal('missing')).to.match(/missing: no such file/);
    expect(await refusal('failing')).to.match(/ended with exit code 2/);
    expect(await refusal('executable')).to.match(/is executable, but is not a program/);
  });

  it('get only a warning while another can be read', async () => {
    const warnings = [];
    const passwordFiles = [project.path('missing'), project.path('plain')];

    expect(await read({ passwordFiles, warn: (text) => warnings.push(text) })).to.deep.equal(['default=one']);
    expect(warnings).to.have.length(1);
  });
});
