import { rmSync } from 'node:fs';
import { expect } from 'chai';
import fc from 'fast-check';
import { loadSettings } from '../../../src/config/settings.js';
import { Twins } from '../../../src/handlers/durable/twins.js';
import { WriteAhead } from '../../../src/handlers/durable/write-ahead.js';
import { TaskHandlers } from '../../../src/handlers/task-handlers.js';
import { runPlaybooks } from '../../../src/run/run-playbooks.js';
import { Project } from '../../support/project.js';
import { generate, playbookShape } from './generate.js';

const PLAYBOOKS = Number(process.env.PLAYBOOKS ?? 100);
const SEED = Number(process.env.SEED ?? 1);

const trial = fc.record({ shape: playbookShape, isKilled: fc.boolean(), at: fc.nat(9999) });
const trials = (count: number) => fc.sample(fc.noBias(trial), { seed: SEED, numRuns: count });

/** One run under default settings. A kill comes with the given result, and lets nothing more reach a host. */
async function run(project: Project, { breakAt = -1, killAt = -1 } = {}) {
  const env = { PATH: process.env.PATH, CONN3X_STATE_DIR: project.path('state'), CONN3X_ANSIBLE_VERSION: '2.20.3' };
  const kill = new AbortController();
  const seen = { ran: [] as string[], reported: [] as string[], results: 0 };
  const onEvent = (event) => {
    if (event.kind === 'run-end') {
      const { dropped, owed } = event.handlers;
      seen.reported = [...dropped, ...owed].map(({ host, handler }) => `${host} ${handler.split(' : ').at(-1)}`);
    }
    if (event.kind !== 'host-result' && event.kind !== 'item-result') return;
    if (event.task.builtin === 'debug' && event.status === 'ok' && !event.looped) {
      seen.ran.push(`${event.host} ${event.result.get('msg')}`);
    }
    if (seen.results++ === killAt) kill.abort();
  };
  const settings = loadSettings({
    flags: { inventory: [project.path('inventory')] },
    env,
    cwd: project.folder,
    warn: () => {},
  });
  const request = {
    playbooks: ['site.yml'],
    settings,
    extraVars: [`break_at=${breakAt}`],
    abort: kill.signal,
    onEvent,
  };
  const code = await runPlaybooks(request).catch((error) => (kill.signal.aborted ? 99 : Promise.reject(error)));
  return { ...seen, code };
}

async function faultsOf({ shape, isKilled, at }) {
  const { files, breaks } = generate(shape);
  const [fresh, project] = [new Project(files), new Project(files)];
  const clean = await run(fresh);
  const breaking = isKilled ? { killAt: at % clean.results } : { breakAt: at % breaks };
  const failed = [await run(project, breaking), ...(isKilled ? [] : [await run(project, breaking)])];
  const [retry, later] = [await run(project), await run(project)];
  for (const { folder } of [fresh, project]) rmSync(folder, { recursive: true });

  const ran = [...failed, retry].flatMap((each) => each.ran);
  const isReported = (line: string) =>
    [retry, later].every(({ reported }) => reported.some((name) => line.startsWith(name)));
  const isMigration = (line: string) => line.includes(' migrate');
  const overtakes = (restart: string, migration: string) =>
    migration.startsWith(restart.slice(0, 3)) &&
    clean.ran.indexOf(migration) < clean.ran.indexOf(restart) &&
    ran.includes(restart) &&
    !ran.slice(0, ran.indexOf(restart)).includes(migration);
  const restarts = clean.ran.filter((line) => !isMigration(line));
  return [
    ...[clean, retry, later].filter(({ code }) => code !== 0).map(({ code }) => `a whole run ended with ${code}`),
    ...clean.reported.map((name) => `the clean run reported ${name}`),
    ...restarts.filter((line) => !ran.includes(line) && !isReported(line)).map((line) => `lost: ${line}`),
    ...ran.filter((line) => !clean.ran.includes(line)).map((line) => `ran wrongly: ${line}`),
    ...later.ran.map((line) => `ran once more: ${line}`),
    ...later.reported
      .filter((name) => !files['site.yml'].includes(`not found${name.at(-1)}`))
      .map((name) => `stays owed: ${name}`),
    ...restarts.flatMap((restart) =>
      clean.ran
        .filter((line) => isMigration(line) && overtakes(restart, line))
        .map((line) => `${restart} overtook ${line}`),
    ),
  ];
}

/** Each takes one rule out, by standing in for a method. */
const WITHOUT = {
  'writing ahead': [WriteAhead.prototype, 'beforeChange', () => async () => {}, /^lost/],
  'telling twins apart': [
    Twins.prototype,
    'identify',
    (identify) =>
      function (...args) {
        return { ...identify.apply(this, args), marks: undefined, telling: undefined };
      },
    /^(lost|ran wrongly)/,
  ],
  'showing the result as changed': [
    TaskHandlers.prototype,
    'takeUpOwed',
    (takeUp) =>
      function (end) {
        return { ...takeUp.call(this, end), result: end.result };
      },
    /overtook/,
  ],
} as const;

describe('a failure or a kill, and then a retry', function () {
  this.timeout(120_000 + PLAYBOOKS * 20_000);

  it(`restarts what a clean run does and nothing else, in ${PLAYBOOKS} generated playbooks`, async () => {
    for (const [index, each] of trials(PLAYBOOKS).entries()) {
      expect(await faultsOf(each), JSON.stringify(each)).to.deep.equal([]);
      if (process.env.PLAYBOOKS) console.error(`${index + 1} playbooks; no fault`);
    }
  });

  for (const [rule, [owner, method, standIn, fault]] of Object.entries(WITHOUT)) {
    it(`does not without ${rule}`, async () => {
      const original = owner[method];
      const found: string[] = [];
      owner[method] = standIn(original);
      try {
        for (const each of trials(200))
          if (!found.some((text) => fault.test(text))) found.push(...(await faultsOf(each)));
      } finally {
        owner[method] = original;
      }

      expect(found.filter((text) => fault.test(text))).to.not.deep.equal([]);
    });
  }
});
