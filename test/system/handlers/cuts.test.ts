import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { PLAYBOOK_COMMAND, ROOT, temporaryFolder } from '../../support/project.js';
import type { Relay } from '../../support/relay.js';
import { Sshd } from '../../support/sshd.js';
import { CutRun, WAYS } from './cut-run.js';

const CUTS = Number(process.env.CUTS ?? 20);
const SEED = Number(process.env.SEED ?? 1);

/** A copy of the build that records a debt only after its change. */
function withoutWriteAhead() {
  const folder = temporaryFolder();
  for (const name of ['dist', 'package.json']) cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  const bundle = join(folder, 'dist/cli/playbook.bundle.js');
  const parts = readFileSync(bundle, 'utf8').split(/await\s+this\s*\.\s*debts\s*\?\.\s*write\(\s*\w+\s*\)/);
  expect(parts).to.have.length(2);
  writeFileSync(bundle, parts.join('void 0'));
  return [process.execPath, join(folder, 'dist/cli/playbook.js')];
}

describe('runs that are cut off, over SSH', function () {
  this.timeout(60_000 + CUTS * 30_000);
  let sshd: Sshd;
  let relay: Relay;

  before(async () => {
    sshd = await Sshd.start();
    relay = await sshd.relay();
  });
  after(() => sshd.stop());

  it(`leave a restart after the last write, wherever ${CUTS} of them are cut`, async () => {
    const run = new CutRun(sshd, relay, process.env.WITHOUT_WRITE_AHEAD ? withoutWriteAhead() : PLAYBOOK_COMMAND);
    const { chunks: length } = await run.cut(0, 'drop the link', () => false);
    const plans = fc.sample(fc.noBias(fc.record({ at: fc.nat(length), isFresh: fc.boolean() })), {
      seed: SEED,
      numRuns: 3 * CUTS,
    });

    const faults: string[] = [];
    let cuts = 0;
    for (const [index, { at, isFresh }] of plans.entries()) {
      if (cuts === CUTS) break;
      const way = WAYS[cuts % WAYS.length];
      if (isFresh) run.makeFresh();
      const { isCut } = await run.cut(index + 1, way, (chunks) => chunks === at);
      if (isCut) cuts++;
      for (const fault of await run.faultsAfterCleanRun(index + 1)) faults.push(`${way} at chunk ${at}: ${fault}`);
    }

    expect({ cuts, faults }).to.deep.equal({ cuts: CUTS, faults: [] });
  });

  it('lose the restart only without the write-ahead, when cut just after a change', async () => {
    const faultsOf = async (command: readonly string[]) => {
      const run = new CutRun(sshd, relay, command);
      await run.start(1).done;
      const main = run.project.path('h1/etc/main');
      const hasChanged = () => existsSync(main) && readFileSync(main, 'utf8') === 'main 2\n';
      await run.cut(2, 'kill the controller', hasChanged, { fromStart: true });
      return run.faultsAfterCleanRun(2);
    };

    expect(await faultsOf(PLAYBOOK_COMMAND)).to.deep.equal([]);
    expect(await faultsOf(withoutWriteAhead())).to.include('no restart followed the last write on h1');
  });
});
