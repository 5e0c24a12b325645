import pLimit from 'p-limit';
import type { Batch } from '../batch.js';
import { comparePositions } from '../cursor.js';
import { closingFlush } from '../handling/flush.js';
import { announceIncluded } from '../include.js';
import { actsOnAllHosts } from '../meta.js';
import { perform, planTask, runErrand, type TaskPlan } from '../step.js';
import { endsHost, type Outcome } from '../task/outcome.js';
import { firingOf, Visit, type Standing } from '../visit.js';

type Result = readonly [Visit, Outcome];

/** Runs the lowest position on all hosts that stand there, until no host has a step left. */
export async function runLinear(batch: Batch): Promise<void> {
  for (let group; !batch.isHalted && (group = lowestStanding(batch)).length > 0;) {
    await runStep(batch, group);
    if (hasTooManyFailures(batch)) windDown(batch);
    await batch.run.drained();
  }
  batch.throwIfFaulty();
}

function lowestStanding({ hosts }: Batch): Standing[] {
  let group: Standing[] = [];
  for (const host of hosts) {
    const step = host.cursor.peek();
    if (step === undefined) continue;
    const order = group[0] ? comparePositions(step.position, group[0].step.position) : -1;
    if (order < 0) group = [];
    if (order <= 0) group.push({ host, step });
  }
  return group;
}

async function runStep(batch: Batch, group: readonly Standing[]): Promise<void> {
  const [first] = group;
  const { run } = batch;
  if (first === undefined) return;
  if (first.step.stop.kind === 'errand') {
    await Promise.all(
      group.map(({ host, step: { stop } }) => stop.kind === 'errand' && runErrand(batch, host, stop.run)),
    );
    return;
  }

  const plan = planTask(batch, first.host, first.step.stop);
  if (!(await run.filter.confirms(plan.info, run))) {
    for (const { host } of group) host.cursor.take();
    return;
  }
  const isOnce =
    plan.task.action.directive === 'meta' ? actsOnAllHosts(plan.task) : plan.runsOnce || plan.isForAllHosts;
  const results = await (isOnce ? runForAll(batch, plan, group) : runOnEach(batch, plan, group));
  announceIncluded(results);
  if (plan.isFatal || isOnce) spreadFailure(batch, results);
}

async function runOnEach(
  batch: Batch,
  { task, info, throttle }: TaskPlan,
  group: readonly Standing[],
): Promise<Result[]> {
  const { forks } = batch.run.settings;
  batch.run.emit({ kind: 'task-start', task: info, hosts: group.map(({ host }) => host.name) });
  const keepsResults = task.action.directive !== undefined;
  const results = await pLimit(throttle > 0 ? Math.min(throttle, forks) : forks).map(group, async (standing) => {
    await batch.run.drained();
    if (batch.isHalted) return [];
    const visit = new Visit(batch, standing, task, info);
    const outcome = await perform(visit);
    return outcome && (keepsResults || endsHost(outcome)) ? [[visit, outcome] as const] : [];
  });
  return results.flat();
}

/** The first host runs the task for all. If it subscribes, that is the first host on which it has fired. */
async function runForAll(batch: Batch, { task, info }: TaskPlan, group: readonly Standing[]): Promise<Result[]> {
  const first = Math.max(
    0,
    group.findIndex((standing) => firingOf(batch, standing, task) !== undefined),
  );
  const visits = group.map((standing) => new Visit(batch, standing, task, info));
  const [leader] = visits.splice(first, 1);
  if (leader === undefined) return [];
  leader.followers = visits;
  batch.run.emit({ kind: 'task-start', task: info, hosts: [leader.host.name] });
  const outcome = await perform(leader);
  return outcome ? [[leader, outcome]] : [];
}

/** Under `any_errors_fatal` and `run_once`, the other hosts fail too, from wherever they stand. */
function spreadFailure(batch: Batch, results: readonly Result[]): void {
  const failures = results.filter(([, outcome]) => endsHost(outcome));
  const failed = new Set(failures.map(([{ host }]) => host));
  const [visit] = failures[0] ?? [];
  if (visit === undefined) return;
  for (const host of batch.hosts) {
    // One that `end_host` has ended fails too, or its batch would not count as lost and the next would start.
    const isSpared =
      host.leftBecause !== undefined && (batch.roster.isLost(host.name) || !batch.roster.isLost(visit.host.name));
    if (failed.has(host) || isSpared) continue;
    batch.fail(host, `"${visit.info.name}" failed on ${visit.host.name}, which ends the play for all`);
  }
  if (batch.roster.activeInBatch().length === 0) batch.run.emit({ kind: 'no-hosts-left' });
}

/** A host counts once it is through its `always` tasks, so that the run does not end in the middle of a clean-up. */
function hasTooManyFailures({ settings: { maxFailPercentage }, failed, size, ending }: Batch): boolean {
  if (ending !== undefined || maxFailPercentage === undefined) return false;
  const finished = [...failed].filter(({ cursor }) => cursor.peek()?.stop.kind !== 'task');
  return finished.length / size > maxFailPercentage / 100;
}

/** Hosts that are still on their way run nothing more, but for handlers that are forced. */
function windDown(batch: Batch): void {
  batch.ending = 'too-many-failed';
  batch.run.emit({ kind: 'no-hosts-left' });
  for (const host of batch.hosts.filter(({ cursor }) => cursor.peek() !== undefined)) {
    host.leftBecause ??= 'more hosts failed than max_fail_percentage allows';
    host.cursor.restart(batch.settings.forcesHandlers ? [closingFlush(batch, host)] : []);
  }
}
