import { readdirSync, statSync } from 'node:fs';
import { expect } from 'chai';
import { Project } from '../../support/project.js';
import { rendererIn } from './templater.js';

describe('the password lookup', () => {
  it('makes a file that only its owner can read, and gives the same password ever after', () => {
    const project = new Project();
    const render = rendererIn(project.folder);

    const password = render("{{ lookup('password', 'secrets/db length=12 chars=digits') }}");

    expect(password).to.match(/^\d{12}$/);
    expect(project.read('secrets/db')).to.equal(`${password}\n`);
    expect(readdirSync(project.path('secrets'))).to.deep.equal(['db']);
    expect(['secrets', 'secrets/db'].map((name) => statSync(project.path(name)).mode & 0o777)).to.deep.equal([
      0o700, 0o600,
    ]);
    expect(render("{{ lookup('password', 'secrets/db') }}")).to.equal(password);
  });

  it('keeps the salt beside the password, so that the hash never changes', () => {
    const project = new Project({ db: 'known\n' });
    const render = rendererIn(project.folder);

    const hash = render("{{ lookup('password', 'db encrypt=md5_crypt') }}");

    expect(project.read('db')).to.equal(`known salt=${String(hash).split('$')[2]}\n`);
    expect(render("{{ lookup('password', 'db encrypt=md5_crypt') }}")).to.equal(hash);
    expect(render("{{ lookup('password', 'db') }}")).to.equal('known');
  });

  it('writes nothing if an option is wrong', () => {
    const project = new Project();

    expect(() => rendererIn(project.folder)("{{ lookup('password', 'db lenght=8') }}")).to.throw(
      'password lookup: lenght',
    );
    expect(readdirSync(project.folder)).to.deep.equal(['inventory']);
  });
});
