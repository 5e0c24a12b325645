import { expect } from 'chai';
import { type Container, PODMAN_ENV, startContainer } from '../../support/lab/index.js';
import { handlersRun, Project } from '../../support/project.js';

const SITE = `
- hosts: node
  gather_facts: false
  tasks:
    - {name: Configure, copy: {content: new, dest: "{{ dest | default('/tmp/conf') }}"}, notify: Restart}
    - {fail: , when: broken is defined}
  handlers: [{name: Restart, debug: }]
`;

describe('the state folder', () => {
  let node: Container;
  before(async () => {
    const podmanOptions = ['--tmpfs=/full:size=16k,mode=700', '--tmpfs=/frozen:ro,mode=700', '--tmpfs=/var/lib:ro'];
    node = await startContainer({ init: ['sleep', 'infinity'], podmanOptions });
    await node.exec(
      'install -d -o deploy -m 700 /foreign; install -d -o www-data /srv/www; head -c 16k /dev/zero > /full/filler',
    );
  });
  after(() => node?.remove());

  const run = (...args: string[]) =>
    new Project({ inventory: node.inventoryLine('node'), 'site.yml': SITE }).run(
      ['-i', 'inventory', 'site.yml', ...args],
      { env: { ...PODMAN_ENV, CONN3X_STATE_DIR: '' } },
    );

  for (const [folder, said] of Object.entries({
    '/full': 'writing the handler records in /full failed',
    '/frozen': 'Read-only file system',
    '/foreign': '/foreign is not a directory that this user owns',
  })) {
    it(`in ${folder} fails a notifying task before it changes anything, where records are required`, async () => {
      const { code, stdout } = await run('--durable-handlers', '-e', `conn3x_state_dir=${folder}`);

      expect({ code, stdout }).to.include({ code: 2 });
      expect(stdout).to.include(said);
      expect(await node.exec(`ls -A /tmp ${folder} | grep -e conf -e debt || true`)).to.equal('');
    });
  }

  for (const [what, variables] of Object.entries({
    'a read-only /var/lib': 'dest=/srv/a',
    'a full disk': 'dest=/srv/b conn3x_state_dir=/full',
  })) {
    it(`is in no task's way by default on ${what}, and is warned of once`, async () => {
      const runs = [await run('-e', variables), await run('-e', variables)];

      expect(runs.map(({ code, stdout }) => [code, handlersRun(stdout)])).to.deep.equal([
        [0, ['Restart']],
        [0, []],
      ]);
      expect(runs.map(({ stderr }) => stderr.match(/WARNING/g)?.length ?? 0)).to.deep.equal([1, 0]);
    });
  }

  it('is that of the login user for a task as www-data', async () => {
    const args = ['-b', '--become-user', 'www-data', '-e', 'dest=/srv/www/conf ansible_user=deploy'];
    const failed = await run(...args, '-e', 'broken=1');
    const owners = await node.exec('stat -c %U /home/deploy/.local/state/conn3x/*');
    const { code, stdout } = await run(...args);

    expect([failed.stderr, owners, code, handlersRun(stdout)]).to.deep.equal(['', 'deploy\n', 0, ['Restart']]);
  });

  it('is that of the user whom the task acts as', async () => {
    await run('-b', '--become-user', 'deploy', '-e', 'dest=/home/deploy/conf broken=1');

    expect(await node.exec('stat -c "%U %a" /home/deploy/.local/state/conn3x/*; test ! -e /var/lib/conn3x')).to.equal(
      'deploy 600\n',
    );
  });
});
