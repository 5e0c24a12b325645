import { expect } from 'chai';
import { type Container, PODMAN_ENV, startContainer } from '../../support/lab/index.js';
import { Project } from '../../support/project.js';

const SITE = `
- hosts: node
  gather_facts: false
  durable_handlers: true
  tasks:
    - {name: Configure, copy: {content: new, dest: "{{ dest | default('/tmp/conf') }}"}, notify: Restart}
    - {fail: }
  handlers: [{name: Restart, debug: }]
`;

describe('the state folder', () => {
  let node: Container;
  before(async () => {
    const podmanOptions = ['--tmpfs=/full:size=16k,mode=700', '--tmpfs=/frozen:ro,mode=700'];
    node = await startContainer({ init: ['sleep', 'infinity'], podmanOptions });
    await node.exec('install -d -o deploy -m 700 /foreign; head -c 16k /dev/zero > /full/filler');
  });
  after(() => node?.remove());

  const run = (...args: string[]) =>
    new Project({ inventory: node.inventoryLine('node'), 'site.yml': SITE }).run(
      ['-i', 'inventory', 'site.yml', ...args],
      { env: PODMAN_ENV },
    );

  for (const [folder, said] of Object.entries({
    '/full': 'writing the journal of node in /full failed',
    '/frozen': 'Read-only file system',
    '/foreign': '/foreign is not a folder that this user owns',
  })) {
    it(`in ${folder} fails a notifying task before it changes anything`, async () => {
      const { code, stdout } = await run('-e', `conn3x_state_dir=${folder}`);

      expect({ code, stdout }).to.include({ code: 2 });
      expect(stdout).to.include(said);
      expect(await node.exec(`ls -A /tmp ${folder} | grep -e conf -e debt || true`)).to.equal('');
    });
  }

  it('is that of the user whom the task acts as', async () => {
    await run('-b', '--become-user', 'deploy', '-e', 'dest=/home/deploy/conf');

    expect(await node.exec('stat -c "%U %a" /home/deploy/.local/state/conn3x/*; test ! -e /var/lib/conn3x')).to.equal(
      'deploy 600\n',
    );
  });
});
