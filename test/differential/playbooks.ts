// Runs generated playbooks through both tools: tsx test/differential/playbooks.ts --reference PATH [--seed N] [--count N]
// Each is a conformance case, and is kept with the reference's trace, since recording takes a second or two.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { PLAYBOOK_COMMAND, ROOT } from '../support/project.js';
import { generateCase } from './playbooks-generate.js';

const { values: options } = parseArgs({
  options: {
    reference: { type: 'string', default: 'ansible-playbook' },
    seed: { type: 'string', default: '1' },
    count: { type: 'string', default: '500' },
    cache: { type: 'string', default: join(ROOT, 'node_modules/.cache/differential/playbooks') },
    jobs: { type: 'string', default: '2' },
  },
});

/** The seeds on which the tools are known to differ. All but the first are in ansible-compat.md. */
const STATED = new Map([
  [143, 'two hosts give each other facts in one task, and the reference races'],
  [164, 'clear_host_errors under force_handlers'],
  [384, 'end_play after a host has failed'],
  [414, 'end_play after a host has failed'],
]);

const seeds = Array.from({ length: Number(options.count) }, (_, index) => Number(options.seed) + index);
for (const seed of seeds.filter((each) => STATED.has(each)))
  console.log(`playbooks: ${seed} is left out: ${STATED.get(seed)}`);
const folders = seeds.filter((seed) => !STATED.has(seed)).map(writeCase);
const unrecorded = folders.filter((folder) => !existsSync(join(folder, 'expected.txt')));
if (unrecorded.length > 0) runCases(['--record', '--tool', options.reference, ...unrecorded]);
process.exitCode = runCases(['--tool', PLAYBOOK_COMMAND.map((word) => `'${word}'`).join(' '), ...folders]);

function writeCase(seed: number): string {
  const { theme, files } = generateCase(seed);
  const key = createHash('sha1')
    .update(JSON.stringify([options.reference, ...files]))
    .digest('hex');
  const folder = join(options.cache, `${seed}-${theme}-${key.slice(0, 8)}`);
  for (const [name, content] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

function runCases(args: readonly string[]): number {
  const runner = [join(ROOT, 'test/conformance/run'), '--jobs', options.jobs];
  return spawnSync(process.execPath, [...runner, ...args], { stdio: 'inherit' }).status ?? 1;
}
