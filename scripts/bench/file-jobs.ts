// Large work for the file modules. Alone: tsx scripts/bench/file-jobs.ts [ANSIBLE_PLAYBOOK [RUNS]]
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Project, ROOT } from '../../test/support/project.js';
import {
  CONN3X,
  faster,
  inProcessorTime,
  measure,
  medians,
  slower,
  time,
  type Figure,
  type Measurement,
  type Options,
  type Run,
} from './measure.js';

const HOSTS = 20;
const LOG_LINE = '2024-05-06 07:08:09 worker accepted a request in 12 ms\n';
const LOG = LOG_LINE.repeat(1_000_000);

/** Starts this file again beside a fleet of SSH hosts. */
export function fileJobs({ reference, runs }: Pick<Options, 'reference' | 'runs'>): Figure[] {
  const inside = [process.execPath, '--import', 'tsx/esm', import.meta.filename, reference, String(runs)];
  const printed = execFileSync(join(ROOT, 'bench/with-fleet'), [String(HOSTS), ...inside], {
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
  });
  return JSON.parse(printed);
}

function findContent(reference: string, runs: number): Figure {
  const project = treeOf(5000, (index) => `${LOG_LINE.repeat(20)}${index === 77 ? 'needle\n' : ''}`);
  const find = { paths: project.path('tree'), recurse: true, contains: 'needle' };
  return besideAnsible('`find` with `contains` in 5,000 files', project, find, reference, runs);
}

function findName(reference: string, runs: number): Figure {
  const project = treeOf(50_000, () => '');
  const find = { paths: project.path('tree'), recurse: true, patterns: '77.conf' };
  return besideAnsible('`find` of one name among 50,000', project, find, reference, runs);
}

function besideAnsible(work: string, project: Project, find: object, reference: string, runs: number): Figure {
  const task = { find, register: 'found', failed_when: 'found.matched != 1' };
  const of = medians(runs, { ours: () => play(project, task), peer: () => play(project, task, { tool: [reference] }) });
  return faster(work, of('ours'), 'Ansible', of('peer'), 1.5);
}

function copyLargeFile(reference: string, runs: number): Figure {
  const project = new Project();
  for (let part = 0; part < 50; part++) appendFileSync(project.path('large'), randomBytes(10_000_000));
  const first = (tool: readonly string[]): Measurement => {
    rmSync(project.path('copy'), { force: true });
    return play(project, { copy: { src: 'large', dest: project.path('copy') } }, { tool, changed: 1 });
  };
  const of = medians(runs, { ours: () => first(CONN3X), peer: () => first([reference]) });
  return faster('First `copy` of 500 MB', of('ours'), 'Ansible', of('peer'), 1);
}

/** The host is local, so that its processes count too. */
function copySmallFiles(runs: number): Figure {
  const project = treeOf(1000, () => LOG_LINE.repeat(20));
  const task = { copy: { src: 'tree/', dest: project.path('copy'), mode: '0644' }, connection: 'local' };
  const processorTime = (changed: number): Measurement => {
    if (changed) rmSync(project.path('copy'), { recursive: true, force: true });
    return inProcessorTime(play(project, task, { changed }));
  };
  const of = medians(3 * runs, { first: () => processorTime(1), converged: () => processorTime(0) });
  return slower('First `copy` of 1,000 small files, processor time', of('first'), 'converged', of('converged'), 4);
}

function editLargeFile(runs: number): Figure {
  const project = new Project();
  const edit = (): Measurement => {
    project.write({ log: `${LOG}level = 1\n` });
    return play(
      project,
      { lineinfile: { path: project.path('log'), regexp: '^level', line: 'level = 2' } },
      { changed: 1 },
    );
  };
  return memory('Memory for `lineinfile` on 55 MB', medians(runs, { edit })('edit'), 250);
}

function registerLargeOutput(): Figure {
  const project = new Project({ log: LOG });
  const task = { shell: `echo {{ inventory_hostname }}; cat ${project.path('log')}`, register: 'printed' };
  const measured = play(project, task, { hosts: HOSTS, changed: 1 });
  return memory(`Memory for 55 MB of output registered on ${HOSTS} hosts, once`, measured, 1500);
}

function memory(work: string, measurement: Measurement, limit: number): Figure {
  const measured = `${Math.round(measurement.megabytes)} MB of ${limit}, in ${time(measurement)}`;
  return { work, measured, ratio: measurement.megabytes / limit, target: { atMost: 1 } };
}

/** A directory `tree`, with 100 files in each of its directories. */
function treeOf(files: number, content: (index: number) => string): Project {
  const entry = (index: number): [string, string] => [`tree/${Math.floor(index / 100)}/${index}.conf`, content(index)];
  return new Project(Object.fromEntries(Array.from({ length: files }, (_, index) => entry(index))));
}

function play(
  project: Project,
  task: object,
  { tool = CONN3X, hosts = 1, changed = 0 }: { tool?: readonly string[]; hosts?: number; changed?: number } = {},
): Run {
  project.write({ 'site.yml': JSON.stringify([{ hosts: `web[0:${hosts - 1}]`, gather_facts: false, tasks: [task] }]) });
  const recap = new RegExp(`: ok=1 +changed=${changed} +unreachable=0 +failed=0 `);
  return measure([...tool, '-i', join(process.env['FLEET'] ?? '', 'inventory'), project.path('site.yml')], {
    recap,
    hosts,
  });
}

if (process.argv[1] === import.meta.filename) {
  const [reference = 'ansible-playbook', count = '3'] = process.argv.slice(2);
  const [runs, fleet] = [Number(count), process.env['FLEET']];
  if (fleet === undefined) console.table(fileJobs({ reference, runs }));
  else {
    process.env['HOME'] = join(fleet, 'home');
    const beside = [findContent, findName, copyLargeFile].map((job) => job(reference, runs));
    console.log(JSON.stringify([...beside, copySmallFiles(runs), editLargeFile(runs), registerLargeOutput()]));
  }
}
