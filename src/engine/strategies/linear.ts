import pLimit from 'p-limit';
import type { Batch } from '../batch.js';
import { comparePositions } from '../cursor.js';
import type { HostRun } from '../host-run.js';
import { announceIncluded } from '../include.js';
import { actsOnAllHosts } from '../meta.js';
import { perform, performInternal, planTask, type TaskPlan } from '../step.js';
import { Lookahead } from '../task/lookahead.js';
import { endsHost, type Outcome } from '../task/outcome.js';
import { TaskRun, type HostStep } from '../task/task-run.js';

/** Hosts that inspect while they wait for a fork. Each holds a plan until its turn, so this bounds memory. */
const MOST_HOSTS_AHEAD = 64;

type Result = readonly [TaskRun, Outcome];

/** Runs the lowest position on all hosts that stand there, until no host has a step left. */
export async function runLinear(batch: Batch): Promise<void> {
  for (let group; !batch.isHalted && (group = lowestSteps(batch)).length > 0;) {
    await runStep(batch, group);
    if (hasTooManyFailures(batch)) windDown(batch);
    await batch.run.drained();
  }
  batch.throwIfFaulty();
}

function lowestSteps({ hosts }: Batch): HostStep[] {
  let group: HostStep[] = [];
  for (const host of hosts) {
    const step = host.cursor.peek();
    if (step === undefined) continue;
    const order = group[0] ? comparePositions(step.position, group[0].step.position) : -1;
    if (order < 0) group = [];
    if (order <= 0) group.push({ host, step });
  }
  return group;
}

async function runStep(batch: Batch, group: readonly HostStep[]): Promise<void> {
  const [first] = group;
  const { run } = batch;
  if (first === undefined) return;
  if (first.step.stop.kind === 'internal') {
    await Promise.all(
      group.map(({ host, step: { stop } }) => stop.kind === 'internal' && performInternal(batch, host, stop)),
    );
    return;
  }

  const plan = await planTask(batch, first.host, first.step.stop);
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
  group: readonly HostStep[],
): Promise<Result[]> {
  const { run } = batch;
  const { forks, given } = run.settings;
  run.emit({ kind: 'task-start', task: info, hosts: group.map(({ host }) => host.name) });
  const keepsResults = task.action.directive !== undefined;
  const runOn = async (standing: HostStep, looking?: Promise<Lookahead | undefined>): Promise<Result[]> => {
    const ahead = await looking;
    await run.drained();
    if (batch.isHalted) return [];
    const taskRun = new TaskRun(batch, standing, task, info);
    const outcome = await perform(taskRun, ahead?.isOutdated ? undefined : ahead);
    return outcome && (keepsResults || endsHost(outcome)) ? [[taskRun, outcome]] : [];
  };
  const most = throttle > 0 ? Math.min(throttle, forks) : forks;
  if (group.length <= most) return (await Promise.all(group.map((standing) => runOn(standing)))).flat();

  const inFork = pLimit(most);
  // The default of `forks` is there to bound changes. Reading is bound only where the user has set a limit.
  if (throttle > 0 || given.has('forks') || !Lookahead.suits(task, batch))
    return (await inFork.map(group, (standing) => runOn(standing))).flat();

  // Each host's turn comes after that of the one before it, so that the output keeps its order.
  let lastTurn: Promise<Lookahead | undefined> | undefined;
  const lookAhead = (host: HostRun): Promise<Lookahead | undefined> => {
    const looking = Lookahead.beforeTurn(batch, host, task).catch((error: unknown) => void batch.halt(error));
    return (lastTurn = lastTurn ? lastTurn.then(() => looking) : looking);
  };
  const results = await pLimit(MOST_HOSTS_AHEAD).map(group, (standing) => {
    const looking = batch.isHalted ? undefined : lookAhead(standing.host);
    return inFork(() => runOn(standing, looking));
  });
  return results.flat();
}

/** The first host runs the task for all. If it subscribes, that is the first host on which it has fired. */
async function runForAll(batch: Batch, { task, info }: TaskPlan, group: readonly HostStep[]): Promise<Result[]> {
  const first = Math.max(
    0,
    group.findIndex(({ host, step }) => host.handlers.isFired({ task, includes: step.route.includes })),
  );
  const taskRuns = group.map((standing) => new TaskRun(batch, standing, task, info));
  const [leader] = taskRuns.splice(first, 1);
  if (leader === undefined) return [];
  leader.followers = taskRuns;
  batch.run.emit({ kind: 'task-start', task: info, hosts: [leader.host.name] });
  const outcome = await perform(leader);
  return outcome ? [[leader, outcome]] : [];
}

/** Under `any_errors_fatal` and `run_once`, the other hosts fail too, from wherever they stand. */
function spreadFailure(batch: Batch, results: readonly Result[]): void {
  const failures = results.filter(([, outcome]) => endsHost(outcome));
  const failed = new Set(failures.map(([{ host }]) => host));
  const [taskRun] = failures[0] ?? [];
  if (taskRun === undefined) return;
  for (const host of batch.hosts) {
    // One that `end_host` has ended fails too, or its batch would not count as lost and the next would start.
    const isSpared =
      host.departure !== undefined && (batch.playHosts.isLost(host.name) || !batch.playHosts.isLost(taskRun.host.name));
    if (failed.has(host) || isSpared) continue;
    batch.fail(host, `"${taskRun.info.name}" failed on ${taskRun.host.name}, which ends the play for all`);
  }
  if (batch.playHosts.activeInBatch().length === 0) batch.run.emit({ kind: 'no-hosts-left' });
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
    host.departure ??= { why: 'more hosts failed than max_fail_percentage allows', isIntended: false };
    host.cursor.restart(batch.settings.forcesHandlers ? [host.closingFlush] : []);
  }
}
