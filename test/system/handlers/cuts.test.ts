import { fileURLToPath } from 'node:url';
import { expect } from 'chai';
import { Fleet, IMAGES, output } from '../../support/lab/index.js';
import { start } from '../../support/project.js';

const CUTS = Number(process.env.CUTS ?? 20);
const SEED = Number(process.env.SEED ?? 1);

describe('runs that are cut off, on separate machines', function () {
  this.timeout(300_000 + CUTS * 30_000);
  let fleet: Fleet;
  let found;

  before(async () => {
    fleet = await Fleet.start({ size: 2, image: IMAGES.debian });
    const machineOf = async (name: string) => {
      const container = fleet.host(name);
      const address = container.network?.address;
      const id = (await output(['podman', 'inspect', '--format={{.State.Pid}}', container.name])).trim();
      const line = container.inventoryLine(name, fleet.loginOf(name), 'PORT').replace(address, '127.0.0.1');
      return { name, address, line, home: `/proc/${id}/root/home/${fleet.loginOf(name)}` };
    };
    const given = JSON.stringify({ machines: await Promise.all(fleet.names.map(machineOf)), cuts: CUTS, seed: SEED });
    const main = [process.execPath, '--import=tsx/esm', fileURLToPath(new URL('cut-main.ts', import.meta.url)), given];
    const { child, done } = start([...fleet.network.prefix, ...main]);
    if (process.env.CUTS) child.stderr.pipe(process.stderr);
    const { code, stdout, stderr } = await done;
    expect(code, stderr).to.equal(0);
    found = JSON.parse(stdout);
  });
  after(() => fleet?.remove());

  it(`leave a restart after the last write, wherever ${CUTS} of them are cut`, () => {
    expect(found.atRandom).to.deep.equal({ cuts: CUTS, faults: [] });
  });

  it('lose the restart only without the write-ahead, when cut just after a change', () => {
    expect(found.afterChange).to.deep.equal([]);
    expect(found.withoutWriteAhead).to.include('no restart followed the last write on node1');
  });
});
