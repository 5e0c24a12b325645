import type { TaskInfo } from '../../engine/events.js';
import { describePosition } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import { hasChanged, type Recording, type ResultEvent } from '../playbook-runner.js';
import { failureOf, mergeAlike, type Failure, type Problem } from '../verdict.js';
import type { StepContext } from './context.js';
import { failedTask, fatalResults } from './failed-tasks.js';
import { renewInstances } from './lifecycle.js';
import { record } from './playbooks.js';

const STEP = { name: 'interrupt' } as const;

export function requireRenewable({ instances, scenario: { playbooks } }: StepContext): void {
  if (instances.engine || (playbooks.create && playbooks.destroy)) return;
  throw new UserError('--interrupt needs instances that it can destroy and create again', { hint: 'add --image' });
}

/** Fails a first converge after each notifying task in turn, and converges again. `whole` is one that did not fail. */
export async function checkInterruptions(whole: Recording, context: StepContext): Promise<Failure | undefined> {
  const { terminal } = context;
  const tasks = new Map(whole.results.filter(isNotification).map(({ task }) => [placeOf(task), task]));
  if (tasks.size === 0)
    terminal.warn({ message: '--interrupt found no task that notified a handler, and so checked nothing' });
  const problems: Problem[] = [];
  for (const task of tasks.values()) {
    await renewInstances(context);
    const { verdict, found } = await interruptAfter(task, whole, context);
    terminal.say(`Failed after "${task.name}", and retried: ${verdict}`);
    problems.push(...found);
  }
  return failureOf('NOT SAFE TO INTERRUPT', mergeAlike(problems));
}

async function interruptAfter(
  task: TaskInfo,
  whole: Recording,
  context: StepContext,
): Promise<{ verdict: string; found: Problem[] }> {
  const failedHosts = new Set<string>();
  const failsAfter = (ended: TaskInfo, host: string): boolean => {
    const isDue = placeOf(ended) === placeOf(task) && !failedHosts.has(host);
    if (isDue) failedHosts.add(host);
    return isDue;
  };
  const first = await record(STEP, { isSilent: true, failsAfter }, context);
  if (failedHosts.size === 0) return { verdict: 'not tested, since the task changed nothing this time', found: [] };
  const retry = await record(STEP, { isSilent: true }, context);
  const cause = `after a failure that followed "${task.name}" (${placeOf(task)})`;
  if (!retry.passed) {
    const found = fatalResults(retry)
      .map(failedTask)
      .map((problem) => ({ ...problem, details: [`failed in the retry ${cause}`, ...problem.details] }));
    return { verdict: 'the retry failed', found };
  }
  const ran = new Set([...handlersAfter(task, first), ...retry.results.filter(isHandlerRun)].map(runKey));
  const found = handlersAfter(task, whole)
    .filter((run) => failedHosts.has(run.host) && !ran.has(runKey(run)))
    .map(({ task: { name, position }, host }) => ({
      subject: name,
      position,
      details: [`did not run on ${host} ${cause}`],
    }));
  return { verdict: found.length > 0 ? 'a handler did not run' : 'every handler ran', found };
}

/** The runs of handlers on each host, from the first time that the task notified there. */
function handlersAfter(task: TaskInfo, { results }: Recording): ResultEvent[] {
  const reached = new Set<string>();
  return results.filter((result) => {
    if (isNotification(result) && placeOf(result.task) === placeOf(task)) reached.add(result.host);
    return reached.has(result.host) && isHandlerRun(result);
  });
}

function isNotification(result: ResultEvent): boolean {
  const { kind, task } = result;
  return kind === 'host-result' && hasChanged(result) && task.notify.length > 0 && !task.isHandler;
}

function isHandlerRun({ kind, task, status }: ResultEvent): boolean {
  return kind === 'host-result' && task.isHandler && status !== 'skipped';
}

function runKey({ host, task }: ResultEvent): string {
  return `${host} ${placeOf(task)}`;
}

function placeOf({ position }: TaskInfo): string {
  return describePosition(position);
}
