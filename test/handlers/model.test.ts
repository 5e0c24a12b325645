import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { expect } from 'chai';
import fc from 'fast-check';
import { runPlaybook, type PlaybookEvent } from '../../src/index.js';
import { eventually } from '../support/hosts.js';
import { Project } from '../support/project.js';

// The whole engine, with a real journal, is held against a model that is small enough to trust by reading.

const NAMES = ['a', 'b', 'c', 'd'];
const TOPICS = ['t', 'u'];

interface HandlerSketch {
  name: string;
  listen: string[];
  /** Indexes into a hidden ranking, so that `after` never forms a cycle. */
  rank: number;
  after: string[];
}
type StepSketch = { notify: string[] } | { only: string[] | undefined };
interface Behaviour {
  changes: boolean[];
  /** The index of the step before which the run fails, if it is in range. */
  failsBefore: number;
  failingHandler: string | undefined;
  forced: boolean;
}

const tables = fc
  .shuffledSubarray(NAMES, { minLength: 1 })
  .chain((ranking) =>
    fc.tuple(
      ...ranking.map((name, rank) =>
        fc.record({
          name: fc.constant(name),
          rank: fc.nat(9),
          listen: fc.subarray(TOPICS),
          after: fc.subarray(ranking.slice(0, rank)),
        }),
      ),
    ),
  )
  .map((handlers) => handlers.toSorted((left, right) => left.rank - right.rank));

const scenarios = tables.chain((handlers: HandlerSketch[]) => {
  const addresses = [...new Set(handlers.flatMap(({ name, listen }) => [name, ...listen]))];
  const some = fc.shuffledSubarray(addresses, { minLength: 1, maxLength: Math.min(2, addresses.length) });
  const step = fc.oneof(
    { weight: 3, arbitrary: fc.record({ notify: some }) },
    { weight: 1, arbitrary: fc.record({ only: fc.option(some, { nil: undefined, freq: 2 }) }) },
  );
  const behaviour = fc.record({
    changes: fc.array(fc.boolean(), { minLength: 6, maxLength: 6 }),
    failsBefore: fc.nat(9),
    failingHandler: fc.option(fc.constantFrom(...handlers.map(({ name }) => name)), { nil: undefined, freq: 2 }),
    forced: fc.boolean(),
  });
  const steps = fc.array(step, { minLength: 1, maxLength: 6 });
  return fc.record({ handlers: fc.constant(handlers), steps, first: behaviour, second: behaviour, overlap: fc.nat(6) });
});

const reached = (handlers: HandlerSketch[], names: string[]) =>
  handlers
    .filter(({ name, listen }) => names.some((one) => one === name || listen.includes(one)))
    .map(({ name }) => name);

function orderOf(handlers: HandlerSketch[]) {
  const order: string[] = [];
  const ready = () =>
    handlers.find(({ name, after }) => !order.includes(name) && after.every((one) => order.includes(one)));
  for (let next; (next = ready());) order.push(next.name);
  return order;
}

/** What one run does, and what it leaves owed. A debt is `step:handler`. */
function model(handlers: HandlerSketch[], steps: StepSketch[], run: Behaviour, inherited: Set<string>) {
  const owed = new Set(inherited);
  const queued = new Map<string, string[]>();
  const ran: string[] = [];
  const flush = (only?: string[]) =>
    orderOf(handlers).every((name) => {
      const debts = queued.get(name);
      if (!debts || (only && !reached(handlers, only).includes(name))) return true;
      queued.delete(name);
      ran.push(name);
      if (name === run.failingHandler) return false;
      for (const debt of debts) owed.delete(debt);
      return true;
    });
  const survived = steps.every((step, index) => {
    if (index === run.failsBefore) return false;
    if ('only' in step) return flush(step.only);
    for (const name of reached(handlers, step.notify)) {
      const debt = `${index}:${name}`;
      if (run.changes[index]) owed.add(debt);
      if (owed.has(debt)) queued.set(name, [...(queued.get(name) ?? []), debt]);
    }
    return true;
  });
  if (survived || run.forced) flush();
  return { ran, owed };
}

function playbookOf(handlers: HandlerSketch[], steps: StepSketch[]) {
  const tasks = steps.flatMap((step, index) => [
    {
      name: `wait ${index}`,
      shell: ': >gate/reached; until [ -e gate/open ]; do sleep 0.01; done',
      when: `waits_before == ${index}`,
    },
    { fail: null, when: `failsBefore == ${index}` },
    'only' in step
      ? { meta: 'flush_handlers', only: step.only }
      : { name: `${index}`, debug: null, changed_when: `changes[${index}]`, notify: step.notify },
  ]);
  const table = handlers.map(({ name, listen, after }) => ({
    name,
    listen,
    after,
    debug: null,
    failed_when: `failingHandler | default('') == '${name}'`,
  }));
  const vars = { conn3x_state_dir: '{{ playbook_dir }}/state' };
  return JSON.stringify([{ hosts: 'h1', gather_facts: false, durable_handlers: true, vars, tasks, handlers: table }]);
}

async function runReal(project: Project, run: Behaviour, waitsBefore = -1, onWait = () => {}) {
  const ran: string[] = [];
  const onEvent = (event: PlaybookEvent) => {
    if (event.kind === 'host-result' && event.task.handler) ran.push(event.task.name);
    if (event.kind === 'task-start' && event.task.name === `wait ${waitsBefore}`) onWait();
  };
  await runPlaybook({
    playbooks: [project.path('site.yml')],
    inventory: [project.path('inventory')],
    extraVars: { ...run, waits_before: waitsBefore },
    forceHandlers: run.forced,
    onEvent,
  });
  return ran;
}

const CLEAN: Behaviour = { changes: [], failsBefore: -1, failingHandler: undefined, forced: false };
const QUIET = { ...CLEAN, changes: Array.from({ length: 6 }, () => false) };

describe('the handler queue against its model', () => {
  it('loses no handler, runs none twice in a flush and keeps their order, with two runs interleaved', async () => {
    const property = fc.asyncProperty(scenarios, async ({ handlers, steps, first, second, overlap }) => {
      const project = new Project({ 'site.yml': playbookOf(handlers, steps) });
      mkdirSync(project.path('gate'));

      // The second run goes from start to end while the first stands before one of its steps, or else after the first.
      let during: Promise<string[]> | undefined;
      const ranFirst = await runReal(project, first, overlap, () => {
        // Only once its command runs has the first run read the journal.
        during = eventually(() => existsSync(project.path('gate/reached')))
          .then(() => runReal(project, second))
          .finally(() => project.write({ 'gate/open': '' }));
      });
      const ranSecond = await (during ?? runReal(project, second));
      const ranLast = await runReal(project, QUIET);

      const one = model(handlers, steps, first, new Set());
      const two = model(handlers, steps, second, during ? new Set() : one.owed);
      const last = model(handlers, steps, QUIET, new Set([...(during ? one.owed : []), ...two.owed]));
      expect([ranFirst, ranSecond, ranLast]).to.deep.equal([one.ran, two.ran, last.ran]);
      expect(readdirSync(project.folder).includes('state') ? readdirSync(project.path('state')) : []).to.deep.equal([]);
    });
    await fc.assert(property, { seed: 20260, numRuns: 40 });
  }).timeout(180_000);
});
