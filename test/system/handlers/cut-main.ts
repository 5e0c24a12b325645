// Makes the cuts, and prints what it found as JSON. Its argument is `{ machines, cuts, seed }`.
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { PLAYBOOK_COMMAND, ROOT } from '../../support/project.js';
import { CutRun, WAYS } from './cut-run.js';

const { machines, cuts: wanted, seed } = JSON.parse(process.argv[2]);

async function cutAtRandom() {
  const run = await CutRun.start(machines, PLAYBOOK_COMMAND);
  const { chunks: length } = await run.cut(0, 'drop the link', () => false);
  const plan = fc.record({ at: fc.nat(length), isFresh: fc.boolean() });
  const faults: string[] = [];
  let cuts = 0;
  for (const [index, { at, isFresh }] of fc.sample(fc.noBias(plan), { seed, numRuns: 3 * wanted }).entries()) {
    if (cuts === wanted) break;
    const way = WAYS[cuts % WAYS.length];
    if (isFresh) run.makeFresh();
    const { isCut } = await run.cut(index + 1, way, (chunks) => chunks === at);
    if (isCut) cuts++;
    for (const fault of await run.faultsAfterCleanRun(index + 1)) faults.push(`${way} at chunk ${at}: ${fault}`);
    console.error(`${cuts} cuts; ${faults.at(-1) ?? 'no fault'}`);
  }
  return { cuts, faults };
}

async function cutAfterChange(command: string[]) {
  const run = await CutRun.start(machines, command);
  await run.runWhole(9001);
  await run.cut(9002, 'kill the controller', () => run.read('etc/main') === 'main 9002\n', { fromStart: true });
  return run.faultsAfterCleanRun(9002);
}

const imports = [import.meta.resolve('tsx/esm'), fileURLToPath(new URL('without-write-ahead.ts', import.meta.url))];
const withoutWriteAhead = [
  process.execPath,
  ...imports.map((name) => `--import=${name}`),
  `${ROOT}/src/cli/playbook.ts`,
];
const found = {
  atRandom: await cutAtRandom(),
  afterChange: await cutAfterChange(PLAYBOOK_COMMAND),
  withoutWriteAhead: await cutAfterChange(withoutWriteAhead),
};
console.log(JSON.stringify(found));
