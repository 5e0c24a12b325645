import { attemptOr } from '../../errors/attempt.js';
import { writtenText } from '../../playbook/fields.js';
import { dict } from '../../values/value.js';
import { passOver } from '../durable/raising.js';
import { payFiring, payHandler } from '../durable/settling.js';
import { isFailure } from '../events.js';
import { enterIncluded } from '../include.js';
import type { Visit } from '../visit.js';
import { applyEffects } from './effects.js';
import { firesSubscribers, noteChange } from './notify.js';
import { endsHost, isSet, type Outcome } from './outcome.js';
import { reportResult } from './report.js';

/** Acts on a task's outcome: variables, the report, the recap's figures, and where the host goes next. */
export async function concludeTask(visit: Visit, outcome: Outcome, milliseconds: number): Promise<void> {
  const { task, followers = [] } = visit;
  const isMeta = task.action.directive === 'meta';
  if (!isMeta) keepResult(visit, outcome);
  if (!isMeta || outcome.status === 'skipped') reportResult(visit, outcome, milliseconds);
  if (endsHost(outcome)) return fail(visit, outcome);

  const included = outcome.status === 'ok' && task.action.directive?.startsWith('include');
  if (!isMeta && !included) count(visit, outcome);
  if (outcome.status === 'unreachable') return;
  for (const served of [visit, ...followers]) owesAfterwards(served, visit, outcome);
  if (isMeta && firesSubscribers(visit, outcome)) noteChange(visit, []);
  if (included) return enterIncluded(visit, outcome.items ?? [outcome]);
  if (visit.afterwards.length > 0) await visit.wrapUp();
}

/** Under `run_once`, all hosts of the batch get the result. */
function keepResult(visit: Visit, outcome: Outcome): void {
  const { batch, task } = visit;
  const hosts = visit.followers ? batch.hosts : [visit.host];
  if (!isFailure(outcome)) for (const part of outcome.items ?? [outcome]) applyEffects(visit, part, hosts);
  if (outcome.status !== 'skipped') visit.host.noteRun(task);
  if (task.register === undefined) return;
  for (const host of hosts) {
    batch.run.variables.storeOf(host.name).assign('register', task.register, outcome.result, task.position);
  }
}

function count({ batch: { run }, host: { name } }: Visit, outcome: Outcome): void {
  if (outcome.status === 'skipped') return run.stats.count(name, 'skipped');
  run.stats.count(name, 'ok');
  if (outcome.isIgnored) run.stats.count(name, 'ignored');
  if (isSet(outcome.result, 'changed')) run.stats.count(name, 'changed');
}

function fail(visit: Visit, { status, result, isMissingInclude, isInterrupted }: Outcome): void {
  const { batch, host, task, info } = visit;
  const { stats, variables } = batch.run;
  if (isInterrupted) return stats.count(host.name, 'failed');
  if (status === 'unreachable') {
    stats.count(host.name, 'unreachable');
    return batch.lose(host);
  }
  const isRescued = batch.fail(host, `${info.isHandler ? 'the handler' : 'the task'} "${info.name}" failed`);
  stats.count(host.name, isRescued && !isMissingInclude ? 'rescued' : 'failed');
  if (!isRescued) return;
  const name = task.name === undefined ? '' : info.name.slice(info.role ? `${info.role} : `.length : 0);
  const failedTask = new Map([
    ...Array.from(
      task.source,
      ([key, value]) => [key, typeof value === 'object' ? writtenText(value) : value] as const,
    ),
    ...dict({
      name,
      action: task.action.name,
      tags: task.scope.tags,
      when: task.scope.when.map(({ source }) => source),
    }),
    ['args', attemptOr(undefined, () => visit.view.templater.resolve(task.action.args)) ?? new Map()] as const,
  ]);
  for (const other of visit.followers ? batch.hosts : [host]) {
    const store = variables.storeOf(other.name);
    store.assign('register', 'ansible_failed_task', failedTask, task.position);
    store.assign('register', 'ansible_failed_result', result, task.position);
  }
}

/** What the leader's success settles for a host that it served, itself included. */
function owesAfterwards(served: Visit, leader: Visit, outcome: Outcome): void {
  const { batch, host, handler, causes, firing } = served;
  if (served !== leader && batch.settings.isDurable) leader.afterwards.push(() => passOver(served));
  if (firing && firing.length > 0) leader.afterwards.push(() => payFiring(served));
  if (handler === undefined) return;
  leader.afterwards.push(async () => {
    host.queue.finish(handler);
    batch.run.accountant.note(host.name, handler, causes, outcome.isUnwanted ? 'skipped' : 'ran');
    batch.run.emit({ kind: 'queue-size', host: host.name, waiting: host.queue.size });
    if (batch.settings.isDurable) await payHandler(served, handler);
  });
}
