import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect } from 'chai';
import { eventually } from '../../support/hosts.js';
import { buildImages, exactImage, IMAGES } from '../../support/lab/index.js';
import { inLab, LabRole, stepsRun } from './lab-role.js';

const SLOW = {
  'tasks/main.yml': `
- {name: Mark, copy: {content: "{{ inventory_hostname }}\\n", dest: /etc/mark}}
- {name: Linger, command: sleep 600, when: lingers is defined}
`,
};

async function lingering(role: LabRole) {
  const test = role.startTest([...inLab(), '-e', 'lingers=yes']);
  await eventually(() => test.printed.stdout.includes('TASK [web : Linger]'), 120);
  return test;
}

describe("conn3x-test's containers", () => {
  before(() => buildImages());

  it('last from one step to the next, until destroy', async () => {
    const role = new LabRole(SLOW);
    const created = await role.test(['create', ...inLab()]);
    const converged = await role.test(['converge']);
    const shell = await role.test(['login'], { input: 'cat /etc/mark; exit 7' });
    const otherImage = await role.test(['converge', '--image', 'localhost/other']);
    const kept = await role.containers();
    const destroyed = await role.test(['destroy']);

    expect([created, converged, destroyed].map(({ stdout }) => stepsRun(stdout))).to.deep.equal([
      ['create'],
      ['converge'],
      ['destroy'],
    ]);
    expect(shell).to.include({ code: 7, stdout: 'instance\n' });
    expect(otherImage.stderr).to.include('were made from').and.include('conn3x-test destroy');
    expect([kept.length, await role.containers()]).to.deep.equal([1, []]);
    expect((await role.test(['verify'])).stderr).to.include('has no instances');
  });

  it('go on Ctrl-C, and after a kill with destroy, which leaves those of a test at work alone', async () => {
    const role = new LabRole(SLOW);
    const [killed, interrupted] = await Promise.all([lingering(role), lingering(role)]);
    killed.child.kill('SIGKILL');
    await once(killed.child, 'exit');
    const counts = [(await role.containers()).length];
    await role.test(['destroy']);
    counts.push((await role.containers()).length);
    interrupted.child.kill('SIGINT');
    const { code } = await interrupted.done;
    counts.push((await role.containers()).length);

    expect({ code, counts }).to.deep.equal({ code: 99, counts: [2, 1, 0] });
  });

  it('run side by side for several images, and stay with --keep', async () => {
    const role = new LabRole(SLOW);
    const { code, stdout } = await role.test([...inLab(), '--image', exactImage(IMAGES.python), '--keep']);
    const kept = await role.containers();
    await role.test(['destroy']);

    expect(code).to.equal(0);
    expect(stdout.match(/^changed: \[instance-/gm)).to.have.length(2);
    expect([kept.length, await role.containers()]).to.deep.equal([2, []]);
  });

  it('are all removed when one image is missing', async () => {
    const registry = createServer((_, response) => response.writeHead(404).end()).listen(0, '127.0.0.1');
    await once(registry, 'listening');
    const image = `127.0.0.1:${(registry.address() as AddressInfo).port}/absent`;
    const role = new LabRole(SLOW);
    const { code, stderr } = await role.test([...inLab(), '--image', image]).finally(() => registry.close());

    expect(code).to.equal(1);
    expect(stderr).to.match(new RegExp(`^\\[ERROR\\]: cannot find or pull the image ${image}: .*\\n$`));
    expect(await role.containers()).to.deep.equal([]);
  });

  it('that do not boot get one message, and are removed', async () => {
    const role = new LabRole({
      'molecule/default/molecule.yml':
        'platforms: [{name: one, command: [sh, -c, "echo no disk; exit 3", /sbin/init]}]',
      'molecule/default/converge.yml': '- {hosts: all}',
    });
    const { code, stderr } = await role.test(['create', ...inLab()]);

    expect(code).to.equal(1);
    expect(stderr).to.match(
      /^\[ERROR\]: one \(.*\) did not boot: its command ended with code 3, after it said:\nno disk\n$/,
    );
    expect(await role.containers()).to.deep.equal([]);
  });
});
