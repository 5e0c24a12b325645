import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { createNetwork, PODMAN_ENV, startContainer, type Container, type Network } from '../../support/lab/index.js';
import { handlersRun, Project, recapOf } from '../../support/project.js';

// The default state directory, since a boot empties /tmp.
const ENV = { ...PODMAN_ENV, CONN3X_STATE_DIR: '' };

describe('modules that make connections of their own', () => {
  let network: Network;
  let node: Container;
  before(async () => {
    network = await createNetwork();
    // A container ends when its systemd reboots, and podman then starts it again.
    node = await startContainer({ network, podmanOptions: ['--restart=always'] });
    await node.exec('apt-get install -y --no-install-recommends rsync');
  });
  after(async () => {
    await node?.remove();
    await network?.remove();
  });

  async function play(
    tasks: string,
    { files = {}, flags = [] as string[], inventory = node.inventoryLine('node') } = {},
  ) {
    const project = new Project({
      inventory,
      'site.yml': `- hosts: node\n  gather_facts: false\n  become: true\n  tasks: [${tasks}]`,
      ...files,
    });
    const { stdout, stderr } = await project.run(['-i', 'inventory', 'site.yml', ...flags], {
      prefix: [...network.prefix],
      env: ENV,
    });
    return { project, printed: stdout + stderr, recap: recapOf(stdout, 'node') };
  }
  const startOfInit = () => node.exec("cut -d ' ' -f 22 /proc/1/stat");

  it('synchronize pushes as root, converges, deletes, and pulls', async () => {
    const push = 'src: site/, dest: "/srv/my site"';
    const { project, printed, recap } = await play(
      `{ synchronize: { ${push} }, check_mode: true },
       { command: test ! -e "/srv/my site", changed_when: false },
       { synchronize: { ${push} } },
       { synchronize: { ${push} }, delegate_to: localhost, become: false },
       { command: touch "/srv/my site/extra", changed_when: false },
       { synchronize: { ${push}, delete: true } },
       { synchronize: { src: "/srv/my site/", dest: pulled, mode: pull } }`,
      { files: { 'files/site/a': 'one' } },
    );

    expect(recap, printed).to.include({ ok: 7, changed: 4, failed: 0 });
    expect([await node.exec('ls "/srv/my site"'), project.read('pulled/a')]).to.deep.equal(['a\n', 'one']);
  });

  it('synchronize reaches a container through its client, and copies within a host that is its own delegate', async () => {
    const { printed, recap } = await play(
      `{ synchronize: { src: site/, dest: /srv/first } },
       { synchronize: { src: /srv/first/, dest: /srv/second }, delegate_to: node }`,
      { files: { 'site/a': 'two' }, inventory: `node ansible_connection=podman ansible_host=${node.name}` },
    );

    expect(recap, printed).to.include({ changed: 2, failed: 0 });
    expect(await node.exec('cat /srv/second/a')).to.equal('two');
  });

  it('wait_for_connection waits for sshd, and fails when time runs out', async () => {
    await node.exec('systemctl stop ssh');
    const impatient = await play('{ wait_for_connection: { timeout: 1 } }');
    const waiting = play('{ wait_for_connection: { timeout: 60 } }, { ping: }');
    await node.exec('sleep 2; systemctl start ssh');

    expect(impatient.printed).to.contain('timed out waiting for ping module test');
    expect(impatient.recap).to.include({ failed: 1, unreachable: 0 });
    expect((await waiting).recap).to.include({ ok: 2, changed: 0 });
  });

  it('reboot does nothing in check mode, and fails if its command does or the host does not boot', async () => {
    const before = await startOfInit();

    const { printed, recap } = await play(`
      { reboot: , check_mode: true },
      { reboot: { reboot_command: "false" }, ignore_errors: true },
      { reboot: { search_paths: /nowhere }, ignore_errors: true },
      { reboot: { reboot_command: "true", reboot_timeout: 1 } }`);

    expect(printed).to.match(
      /Reboot command failed[^]*Unable to find command[^]*Timed out waiting for last boot time check/,
    );
    expect(recap).to.include({ changed: 1, ignored: 2, failed: 1 });
    expect(await startOfInit()).to.equal(before);
  });

  it('reboot as a handler returns once the host has booted, and the play goes on', async () => {
    const before = await startOfInit();
    const site = `
- hosts: node
  gather_facts: false
  become: true
  tasks:
    - { command: touch /run/before-boot, notify: boot }
    - meta: flush_handlers
    - { command: test ! -e /run/before-boot, when: boot.rebooted }
  handlers:
    - { name: boot, reboot: { reboot_timeout: 120 }, register: boot }`;

    const { printed, recap } = await play('', { files: { 'site.yml': site } });

    expect(recap, printed).to.include({ ok: 3, changed: 3, failed: 0, unreachable: 0 });
    expect(await startOfInit()).not.to.equal(before);
  });

  it('a reboot under triggers runs once for a value, and one that subscribes only when it is fired', async () => {
    const tasks = `
      { name: quiet, command: "true", changed_when: false },
      { name: unfired, reboot: , subscribe: quiet },
      { name: new kernel, reboot: { reboot_timeout: 120 }, triggers: one }`;

    const runs = [await play(tasks), await play(tasks)];

    expect(runs[0].recap, runs[0].printed).to.include({ changed: 1, skipped: 1, failed: 0 });
    expect(runs[1].recap, runs[1].printed).to.include({ changed: 0, skipped: 2, failed: 0 });
  });

  it('a durable reboot whose controller was killed is not repeated once the host has booted', async () => {
    const before = await startOfInit();
    const project = new Project({
      inventory: node.inventoryLine('node'),
      'site.yml': `
- hosts: node
  gather_facts: false
  become: true
  durable_handlers: true
  tasks: [{ name: configure, copy: { content: a, dest: /etc/kernel.conf }, notify: boot }]
  handlers: [{ name: boot, reboot: { post_reboot_delay: 200 } }]`,
    });
    const options = { prefix: [...network.prefix], env: ENV };

    const cutOff = project.start(undefined, options);
    while ((await startOfInit().catch(() => before)) === before) await sleep(200);
    cutOff.child.kill('SIGKILL');
    await node.waitForBoot();
    const next = await project.run(undefined, options);

    expect([handlersRun(cutOff.printed.stdout), handlersRun(next.stdout)]).to.deep.equal([['boot'], []]);
    expect(recapOf(next.stdout, 'node'), next.stdout + next.stderr).to.include({ ok: 1, changed: 0 });
  });
});
