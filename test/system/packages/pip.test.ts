import { expect } from 'chai';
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
    expect(await node.fail('pip', { name: 'sample' }, OFFLINE)).to.contain('the host has no program "pip"');
  });
});
