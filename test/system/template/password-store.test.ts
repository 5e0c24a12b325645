import { execFileSync } from 'node:child_process';
import { expect } from 'chai';
import { temporaryFolder } from '../../support/project.js';
import { rendererIn } from '../../template/plugins/templater.js';

describe('the passwordstore lookup, with the real pass', () => {
  const folder = temporaryFolder();
  const settings = { GNUPGHOME: folder, PASSWORD_STORE_DIR: `${folder}/store` };
  const run = (program: string, args: string[], input = '') =>
    execFileSync(program, args, { input, stdio: 'pipe' }).toString();
  const lookUp = (term: string) => rendererIn()(`{{ lookup('community.general.passwordstore', '${term}') }}`);

  before(() => {
    Object.assign(process.env, settings);
    run('gpg', ['--batch', '--passphrase', '', '--quick-generate-key', 'store@app.test', 'future-default']);
    run('pass', ['init', 'store@app.test']);
    run('pass', ['insert', '--multiline', 'app/db'], 'first\nuser: ann\nport: 5432\n');
  });
  after(() => {
    run('gpgconf', ['--kill', 'gpg-agent']);
    for (const name of Object.keys(settings)) delete process.env[name];
  });

  it('reads the password, a field or the whole entry', () => {
    expect(['app/db', 'app/db subkey=port', 'app/db returnall=true'].map(lookUp)).to.deep.equal([
      'first',
      5432n,
      'first\nuser: ann\nport: 5432',
    ]);
  });

  it('takes neither an absent entry nor a folder for a password', () => {
    expect(() => lookUp('absent')).to.throw("'absent' is not in the password store");
    expect(() => lookUp('app')).to.throw("'app' is not in the password store");
    expect(lookUp('absent missing=empty')).to.equal(null);
  });

  it('creates an entry once', () => {
    const password = lookUp('app/new create=true length=24 nosymbols=true');

    expect(password).to.match(/^[a-z\d]{24}$/i);
    expect(lookUp('app/new create=true')).to.equal(password);
  });

  it('overwrites a password and keeps the other lines', () => {
    run('pass', ['insert', '--multiline', 'app/mail'], 'old\nuser: bob\n');

    expect(lookUp('app/mail overwrite=true userpass=new')).to.equal('new');
    expect(run('pass', ['show', 'app/mail'])).to.equal('new\nuser: bob\n');
  });
});
