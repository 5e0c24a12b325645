import { join } from 'node:path';
import { expect } from 'chai';
import { type Container, createNetwork, type Network, output, startContainer } from '../../support/lab/index.js';
import { handlersRun, Project, recapOf, ROOT } from '../../support/project.js';

const SITE = `
- hosts: web
  become: true
  roles: [web_app]
  tasks:
    - name: Later
      fail:
      when: inventory_hostname == broken | default('')
`;

// Each test goes on from the state that the one before it left.
describe('the example role, over SSH with become, on two hosts without Python', () => {
  let network: Network;
  let hosts: Container[] = [];
  let project: Project;

  const run = (...args: string[]) =>
    project.run(['-i', 'inventory', ...args], {
      prefix: [...network.prefix],
      env: { ANSIBLE_ROLES_PATH: join(ROOT, 'roles'), CONN3X_STATE_DIR: '' },
    });
  const page = (port: number) => output([...network.prefix, 'busybox', 'wget', '-qO-', `http://127.0.0.1:${port}/`]);
  const processIds = () => Promise.all(hosts.map((host) => host.exec('systemctl show --value -p MainPID web-app')));

  before(async () => {
    network = await createNetwork();
    hosts = await Promise.all([2201, 2202].map((port) => startContainer({ network, port })));
    const lines = hosts.map((host, index) => `${host.inventoryLine(`web${index + 1}`)} web_app_port=${8081 + index}`);
    project = new Project({ inventory: ['[web]', ...lines].join('\n'), 'site.yml': SITE });
  });

  after(async () => {
    await Promise.all(hosts.map((host) => host.remove()));
    await network?.remove();
  });

  it('converges, and the service answers', async () => {
    const { code, stdout, stderr } = await run('site.yml');

    expect(code, stdout + stderr).to.equal(0);
    expect(await Promise.all([8081, 8082].map(page))).to.deep.equal([
      'web1 serves release 1.0\n',
      'web2 serves release 1.0\n',
    ]);
    expect((await hosts[0].attempt('command -v python3')).code).to.not.equal(0);
  });

  it('changes nothing and runs no handler the second time', async () => {
    const { stdout } = await run('site.yml');

    expect(['web1', 'web2'].map((host) => recapOf(stdout, host).changed)).to.deep.equal([0, 0]);
    expect(handlersRun(stdout)).to.deep.equal([]);
  });

  it('puts a hand edit back, and reloads once, on that host alone', async () => {
    await hosts[0].exec('echo "I:other.html" > /etc/web-app/httpd.conf');
    const { stdout } = await run('site.yml');

    expect(handlersRun(stdout)).to.deep.equal(['web_app : Reload the web app']);
    expect(['web1', 'web2'].map((host) => recapOf(stdout, host).changed)).to.deep.equal([2, 0]);
    expect(await hosts[0].exec('cat /etc/web-app/httpd.conf')).to.include('I:index.html');
  });

  it('leaves the process of a host that fails later, unless handlers are forced', async () => {
    const before = await processIds();
    const dropped = await run('site.yml', '-e', 'web_app_release=2.0 broken=web2');
    const afterDrop = await processIds();
    const forced = await run('site.yml', '-e', 'web_app_release=3.0 broken=web2', '--force-handlers');
    const afterForce = await processIds();

    expect([dropped.code, forced.code]).to.deep.equal([2, 2]);
    expect(afterDrop.map((id, index) => id === before[index])).to.deep.equal([false, true]);
    expect(afterForce.map((id, index) => id === afterDrop[index])).to.deep.equal([false, false]);
  });

  it('a plain retry moves the service to the port that a failed run set', async () => {
    const change = ['site.yml', '--limit', 'web2', '-e', 'web_app_release=3.0 web_app_port=9092'];
    const failed = await run(...change, '-e', 'broken=web2');
    const stale = await page(8082);
    const retried = await run(...change);

    expect([failed.code, retried.code]).to.deep.equal([2, 0]);
    expect([stale, await page(9092)]).to.deep.equal(['web2 serves release 3.0\n', 'web2 serves release 3.0\n']);
    expect(await hosts[1].exec('stat -c "%U %a" /var/lib/conn3x; ls -A /var/lib/conn3x')).to.equal('root 700\n');
  });

  it('the rolling update stops at a host that is held back, and finishes once it is let go', async () => {
    const update = [join(ROOT, 'playbooks/rolling-update.yml'), '-e', 'web_app_release=4.0'];
    await hosts[0].exec('touch /etc/web-app/hold');
    const held = await run(...update);
    await hosts[0].exec('rm /etc/web-app/hold');
    const done = await run(...update);

    expect([held.code, done.code]).to.deep.equal([2, 0]);
    expect(held.stdout).to.not.include('[web2]');
    expect(handlersRun(done.stdout).filter((name) => name === 'Note the restart')).to.have.length(2);
    expect(await page(8082)).to.equal('web2 serves release 4.0\n');
  });
});
