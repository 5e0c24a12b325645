// Times Conn3x beside Ansible and Mitogen, and prints a table. docs/performance.md says what it needs.
import { execFileSync } from 'node:child_process';
import { cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { ROOT } from '../../test/support/project.js';
import { table } from '../docs/markdown.js';
import { engineAlone, startUp } from './engine.js';
import { fileJobs } from './file-jobs.js';
import type { Figure, Options } from './measure.js';
import { publicRepository } from './public-repository.js';
import { publicRole } from './public-role.js';
import { roleDependencies } from './role-jobs.js';
import { templateJobs } from './template-jobs.js';

const PARTS: Record<string, (options: Options) => Figure[] | Promise<Figure[]>> = {
  rollout: (options) => inFleet('nearby', 10, 0, options),
  distant: (options) => inFleet('distant', 10, 40, options),
  forks: (options) => inFleet('defaultForks', 50, 80, options),
  bridged: (options) => inFleet('bridged', 10, 0, options),
  role: publicRole,
  repository: publicRepository,
  files: fileJobs,
  templates: templateJobs,
  dependencies: roleDependencies,
  start: startUp,
  fleet: (options) => inFleet('large', 1000, 0, options),
  engine: engineAlone,
};

const { only, ...options } = new Command('npm run bench --')
  .addOption(
    new Option(
      '--only <parts...>',
      'the parts to run; "role" and "repository" run by themselves only with their flags',
    ).choices(Object.keys(PARTS)),
  )
  .option('--runs <count>', 'runs of each peer', Number, 3)
  .option('--reference <path>', 'ansible-playbook of ansible-core 2.20', 'ansible-playbook')
  .option('--role <path>', 'a checkout of geerlingguy/ansible-role-nginx')
  .option('--repository <path>', 'a checkout of spantaleev/matrix-docker-ansible-deploy, with its roles')
  .option('--release <path>', 'conn3x-playbook of the last release')
  .parse()
  .opts<Options & { only?: string[] }>();

const figures: Figure[] = [];
for (const [name, part] of Object.entries(PARTS)) {
  const lacksCheckout = (name === 'role' || name === 'repository') && options[name] === undefined;
  if (only ? !only.includes(name) : lacksCheckout) continue;
  console.error(`measuring: ${name}`);
  const found = await part(options);
  console.error(found.map((figure) => `  ${rowOf(figure).join(' | ')}`).join('\n'));
  figures.push(...found);
}
console.log(table(['Work', 'Measured', 'Ratio', 'Target'], figures.map(rowOf)));
console.log(
  `\n${cpus().length} x ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`,
);

function inFleet(part: string, hosts: number, roundTripMs: number, given: Options): Figure[] {
  const inside = [
    process.execPath,
    '--import',
    'tsx/esm',
    join(ROOT, 'scripts/bench/fleet.ts'),
    part,
    JSON.stringify(given),
  ];
  const printed = execFileSync(join(ROOT, 'bench/with-fleet'), [String(hosts), ...inside], {
    env: { ...process.env, ROUND_TRIP_MS: String(roundTripMs) },
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
  });
  return JSON.parse(printed);
}

function rowOf({ work, measured, ratio, target }: Figure): string[] {
  if (target === undefined) return [work, measured, ratio.toPrecision(3), ''];
  const [bound, isMet] =
    'atLeast' in target
      ? [`at least ${target.atLeast}`, ratio >= target.atLeast]
      : [`at most ${target.atMost}`, ratio <= target.atMost];
  return [work, measured, ratio.toPrecision(3), isMet ? bound : `${bound}: missed`];
}
