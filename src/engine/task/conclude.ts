import { withoutEffects } from '../../effects/evaluation.js';
import { attemptOr } from '../../errors/attempt.js';
import { isFailure } from '../../handlers/contract.js';
import type { Registered } from '../../handlers/task-handlers.js';
import { writtenText } from '../../playbook/fields.js';
import { dict, type Dict, type Value } from '../../values/value.js';
import type { RawValue } from '../../values/raw-value.js';
import { enterIncluded } from '../include.js';
import { applyEffects } from './effects.js';
import { endsHost, isSet, type Outcome } from './outcome.js';
import { reportResult } from './report.js';
import type { TaskRun } from './task-run.js';

/** Acts on a task's outcome: notifications, variables, the report, the recap's figures, and where the host goes next. */
export async function concludeTask(taskRun: TaskRun, outcome: Outcome, milliseconds: number): Promise<void> {
  const { batch, host, task, info, followers = [] } = taskRun;
  const isMeta = task.action.directive === 'meta';
  const registered = [taskRun.handlers.notify(outcome)];
  if (followers.length > 0 && !isFailure(outcome)) {
    registered.push(...(await Promise.all(followers.map(({ handlers }) => handlers.passOver(outcome)))));
  }
  if (!isMeta) keepResult(taskRun, outcome, registered);
  if (!isMeta || outcome.status === 'skipped') reportResult(taskRun, outcome, milliseconds);
  for (const text of registered.flatMap(({ notes }) => notes)) batch.run.emit({ kind: 'message', text, verbosity: 0 });
  if (endsHost(outcome)) return fail(taskRun, outcome);

  const included = outcome.status === 'ok' && task.action.directive?.startsWith('include');
  if (!isMeta && !included) count(taskRun, outcome);
  if (outcome.status === 'unreachable') return;
  taskRun.afterwards.push(...[taskRun, ...followers].map((served) => () => succeed(served, outcome)));
  if (included) return enterIncluded(taskRun, outcome.items ?? [outcome]);
  await taskRun.wrapUp();
  if (outcome.status === 'changed' && !task.scope.inHandlers && batch.run.options.failsAfter?.(info, host.name)) {
    fail(taskRun, { ...outcome, status: 'failed' });
  }
}

/** Under `run_once`, all hosts of the batch get the result, and as changed if any of them is owed for it. */
function keepResult(taskRun: TaskRun, outcome: Outcome, registered: readonly Registered[]): void {
  const { batch, task } = taskRun;
  const hosts = (taskRun.followers ? batch.hosts : [taskRun.host]).map(({ name }) => name);
  if (!isFailure(outcome)) for (const part of outcome.items ?? [outcome]) applyEffects(taskRun, part, hosts);
  if (outcome.status !== 'skipped' && outcome.status !== 'unreachable') taskRun.host.noteRun(task);
  if (task.register === undefined) return;
  const result = registered.find((each) => each.result !== outcome.result)?.result ?? outcome.result;
  for (const host of hosts) batch.run.variables.storeOf(host).assign('register', task.register, result, task.position);
}

function count({ batch: { run }, host: { name } }: TaskRun, outcome: Outcome): void {
  if (outcome.status === 'skipped') return run.stats.count(name, 'skipped');
  run.stats.count(name, 'ok');
  if (outcome.isIgnored) run.stats.count(name, 'ignored');
  if (isSet(outcome.result, 'changed')) run.stats.count(name, 'changed');
}

async function succeed({ batch, host, step, info, handlers }: TaskRun, outcome: Outcome): Promise<void> {
  await handlers.afterSuccess(outcome, { checkMode: outcome.checkMode ?? info.checkMode });
  if (step.stop.kind === 'handler')
    batch.run.emit({ kind: 'queue-size', host: host.name, waiting: host.handlers.queue.size });
}

function fail(taskRun: TaskRun, { status, result, isMissingInclude, isInterrupted }: Outcome): void {
  const { batch, host, task, info } = taskRun;
  const { stats, variables } = batch.run;
  if (isInterrupted) return stats.count(host.name, 'failed');
  if (status === 'unreachable') {
    stats.count(host.name, 'unreachable');
    return batch.lose(host);
  }
  const isRescued = batch.fail(host, `${info.isHandler ? 'the handler' : 'the task'} "${info.name}" failed`);
  stats.count(host.name, isRescued && !isMissingInclude ? 'rescued' : 'failed');
  if (!isRescued) return;
  const failedTask = describeFailed(taskRun);
  for (const other of taskRun.followers ? batch.hosts : [host]) {
    const store = variables.storeOf(other.name);
    store.assign('register', 'ansible_failed_task', failedTask, task.position);
    store.assign('register', 'ansible_failed_result', result, task.position);
  }
}

/** `ansible_failed_task`. An argument that would need its lookup a second time stands as written. */
function describeFailed({ batch, host, task, info }: TaskRun): Dict {
  const asWritten = (value: RawValue): Value => (typeof value === 'object' ? writtenText(value) : value);
  const rendered = (value: RawValue): Value =>
    attemptOr(undefined, () => withoutEffects(() => batch.variablesOf(host, task).templater.resolve(value))) ??
    asWritten(value);
  return new Map([
    ...Array.from(task.source, ([key, value]) => [key, asWritten(value)] as const),
    ...dict({
      name: task.name === undefined ? '' : info.name.slice(info.role ? `${info.role} : `.length : 0),
      action: task.action.name,
      tags: task.scope.tags,
      when: task.scope.when.map(({ source }) => source),
    }),
    ['args', new Map(Array.from(task.action.args, ([key, value]) => [key, rendered(value)]))] as const,
  ]);
}
