import { cpSync } from 'node:fs';
import { expect } from 'chai';
import { Fleet, output } from '../../support/lab/index.js';
import { Project, recapOf } from '../../support/project.js';

// These use the ansible-core and the collections of Debian's `ansible`.
const ENV = {
  ANSIBLE_COLLECTIONS_PATH: '/usr/lib/python3/dist-packages',
  CONN3X_ANSIBLE_CORE: '/usr',
};

// Each test goes on from the state that the one before it left.
describe('five separate machines over SSH', () => {
  const project = new Project();
  let fleet: Fleet;

  before(async () => {
    cpSync(new URL('project', import.meta.url), project.folder, { recursive: true });
    await output(['tar', '-cf', project.path('files/release.tar'), '-C', project.path('files'), 'tree']);
    fleet = await Fleet.start();
    await fleet.exec('dpkg -i /srv/apt/libpopt0_*.deb /srv/apt/rsync_*.deb');
  });
  after(() => fleet?.remove());

  const each = (value: (name: string, index: number) => unknown) =>
    Object.fromEntries(fleet.names.map((name, index) => [name, value(name, index)]));
  const starts = () => fleet.exec('wc -l < /var/log/app-starts');

  async function changes(args: string[], expectedCode = 0) {
    const { code, stdout, stderr } = await fleet.play(project, args, ENV).done;
    expect(code, stdout + stderr).to.equal(expectedCode);
    return each((name) => recapOf(stdout, name).changed);
  }

  it('converge with native and bridged modules, become_user, jobs, delegation and handlers', async () => {
    expect(await changes(['site.yml'])).to.deep.equal(each(() => 15));

    const files = 'cd /home/app; cat note job job-note whoami tree/index.html /srv/tree/index.html /etc/neighbour';
    const page = '<h1>Hello</h1>';
    expect(await fleet.exec(files)).to.deep.equal(
      each((name, at) =>
        [name, name, name, `${2000 + at}@${name}`, page, page, `node${((at + 1) % 5) + 1}`].join('\n'),
      ),
    );
    expect(await fleet.exec('grep ^app /etc/security/limits.conf')).to.deep.equal(
      each(() => 'app\tsoft\tnofile\t4096'),
    );
    expect(each((name) => project.read(`fetched/${name}/home/app/whoami`))).to.deep.equal(
      each((name, at) => `${2000 + at}@${name}\n`),
    );
    expect(await fleet.exec('for list in members restarted; do sort /etc/$list | xargs; done')).to.deep.equal(
      each((name) => (name === 'node1' ? `${fleet.names.join(' ')}\n`.repeat(2).trim() : '')),
    );
    expect(await starts()).to.deep.equal(each(() => '1'));
  });

  it('change nothing on a second run', async () => {
    expect(await changes(['site.yml'])).to.deep.equal(each(() => 0));
    expect(await starts()).to.deep.equal(each(() => '1'));
  });

  it('restart only the machine whose handler a failure held back', async () => {
    await changes(['site.yml', '-e', 'release=2 broken=node3', '--limit', 'node2,node3'], 2);
    expect(await starts()).to.deep.equal(each((name) => (name === 'node2' ? '2' : '1')));

    await changes(['site.yml', '-e', 'release=2', '--limit', 'node2,node3']);
    expect(await starts()).to.deep.equal(each((name) => (['node2', 'node3'].includes(name) ? '2' : '1')));
  });

  it('let a task change or remove an account that an earlier one has acted as', async () => {
    await changes(['accounts.yml', '--limit', 'node2,node3']);
    expect(await fleet.exec('getent passwd guest || true')).to.deep.equal(each(() => ''));
  });
});
