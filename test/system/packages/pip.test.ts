import { expect } from 'chai';
import { loadSettings } from '../../../src/config/settings.js';
import { IMAGES } from '../../support/lab/index.js';
import { ManagedContainer } from '../../support/lab/managed.js';

const VERSION = '/opt/app/bin/python -c "import sample; print(sample.VERSION)"';
const OFFLINE = { environment: { PIP_NO_INDEX: '1', PIP_FIND_LINKS: '/srv/wheels' } };

describe('pip', () => {
  const node = new ManagedContainer(
    { image: IMAGES.python, init: ['sleep', 'infinity'] },
    'apt-get install -y --no-install-recommends python3-venv',
    new URL('sample-wheels.sh', import.meta.url),
  );

  it('makes a virtual environment, and installs, upgrades and removes in it', async () => {
    const where = { virtualenv: '/opt/app', virtualenv_command: 'python3 -m venv' };
    expect(await node.converge('pip', { ...where, name: 'sample>=0.5,<2' }, VERSION, OFFLINE)).to.equal('1.0');
    expect(await node.succeed('pip', { ...where, name: 'Sample', version: '1.0' }, { checkMode: true })).to.include({
      changed: false,
    });
    expect(await node.succeed('pip', { ...where, name: 'sample', state: 'latest' }, OFFLINE)).to.include({
      changed: true,
    });
    expect(
      await node.converge('pip', { ...where, requirements: 'r.txt', chdir: '/srv/wheels' }, VERSION, OFFLINE),
    ).to.equal('1.0');
    expect(await node.converge('pip', { ...where, name: 'sample', state: 'absent' }, VERSION, OFFLINE)).to.equal('');
  });

  it('says so if the host has no pip', async () => {
    expect(await node.fail('pip', { name: 'sample' }, OFFLINE)).to.contain('the host has no program "pip3"');
  });

  it('installs for the Python that discovery finds, which is the one of bridged modules', async () => {
    await node.exec(`/opt/app/bin/pip uninstall -qy sample
      printf '#!/bin/sh\\nexec /opt/app/bin/python "$@"\\n' >/usr/local/bin/python3.13; chmod +x /usr/local/bin/python3.13`);
    const settings = loadSettings({ flags: {}, env: { CONN3X_ANSIBLE_VERSION: '2.20.3' }, cwd: '/', warn: () => {} });
    expect(await node.converge('pip', { name: 'sample==1.0' }, VERSION, { ...OFFLINE, settings })).to.equal('1.0');
  });

  it('sees the change that a quiet pip makes', async () => {
    const args = { name: 'sample==2.0', virtualenv: '/opt/app', extra_args: '-q' };
    expect(await node.converge('pip', args, VERSION, OFFLINE)).to.equal('2.0');
  });
});
