import { expect } from 'chai';
import { describeFollowedVersion } from '../../src/config/followed-version.js';
import { loadSettings } from '../../src/config/settings.js';
import { Project } from '../support/project.js';

const core = (prefix: string, version: string) => ({
  [`${prefix}/bin/ansible-playbook`]: '',
  [`${prefix}/lib/python3.12/site-packages/ansible/module_utils/basic.py`]: '',
  [`${prefix}/lib/python3.12/site-packages/ansible/release.py`]: `__version__ = '${version}'\n`,
});

function followed(files: Record<string, string>, env: Record<string, string>) {
  const { folder } = new Project(files);
  const settings = loadSettings({ flags: {}, cwd: folder, env: { HOME: folder, ...env }, warn: () => {} });
  return describeFollowedVersion(settings).replace('Following ansible-core ', '').replace(`${folder}/`, '');
}

describe('the version to follow', () => {
  it('is that of the first ansible-core on the PATH', () => {
    expect(followed({ ...core('a', '2.16.3'), ...core('b', '2.19.0rc1') }, { PATH: 'none:b/bin:a/bin' })).to.equal(
      '2.19.0rc1, which is installed in b/lib/python3.12/site-packages/ansible',
    );
  });

  it('is the setting, whatever is installed', () => {
    const files = { ...core('a', '2.20.3'), 'ansible.cfg': '[conn3x]\nansible_version = 2.16\n' };
    expect(followed(files, { PATH: 'a/bin' })).to.equal('2.16.0, as the setting ansible_version says');
  });

  it('is 2.20.3 with no ansible-core', () => {
    expect(followed({}, { PATH: 'none' })).to.equal('2.20.3, the default, since none is installed');
  });

  it("is found behind pyenv's shims if one Python has it, and is not guessed if several do", () => {
    const one = { 'pyenv/shims/ansible-playbook': '', ...core('pyenv/versions/3.12.1', '2.17.4') };
    const two = { ...one, ...core('pyenv/versions/3.12.2', '2.18.1') };
    expect(followed(one, { PATH: 'pyenv/shims' })).to.match(/^2\.17\.4, which is installed/);
    expect(followed(two, { PATH: 'pyenv/shims' })).to.match(
      /^2\.20\.3, .* pyenv\/shims\/ansible-playbook cannot be told/,
    );
  });

  it('must be a version of ansible-core, not of the ansible package', () => {
    expect(() => followed({}, { CONN3X_ANSIBLE_VERSION: '9.2.0' })).to.throw('must be a version of ansible-core');
  });
});
