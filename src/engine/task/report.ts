import { dict, type Dict } from '../../values/value.js';
import type { Report } from '../events.js';
import type { TaskRun } from './task-run.js';
import type { Outcome } from './outcome.js';

// Every result leaves the engine through this file, which is where `no_log` is kept.

export const HIDDEN_LABEL = '(censored due to no_log)';

const CENSORED = "the output has been hidden due to the fact that 'no_log: true' was specified for this result";
const KEPT_UNDER_NO_LOG = ['attempts', 'changed', 'retries'];

export function reportItem(taskRun: TaskRun, outcome: Outcome): void {
  taskRun.batch.run.emit({ kind: 'item-result', label: outcome.label ?? null, ...reportOf(taskRun, outcome) });
}

export function reportResult(taskRun: TaskRun, outcome: Outcome, milliseconds: number): void {
  taskRun.batch.run.emit({
    kind: 'host-result',
    looped: outcome.items !== undefined,
    ignored: outcome.isIgnored ?? false,
    rescued: outcome.status === 'failed' && !outcome.isIgnored && taskRun.host.cursor.isRescuable,
    cost: { milliseconds, roundTrips: taskRun.roundTrips },
    ...reportOf(taskRun, outcome),
  });
}

export function shownResult(result: Dict, noLog: boolean | undefined): Dict {
  if (!noLog) return result;
  const kept = [...result].filter(
    ([key, value]) =>
      KEPT_UNDER_NO_LOG.includes(String(key)) && (typeof value === 'boolean' || typeof value === 'bigint'),
  );
  return new Map([...dict({ censored: CENSORED }), ...kept]);
}

function reportOf({ batch, info, host }: TaskRun, outcome: Outcome): Report {
  const { status, showsResult, delegate, changes = [], unpredicted = false } = outcome;
  const noLog = outcome.noLog && !batch.run.options.showsSecrets;
  return {
    task: info,
    host: host.name,
    delegate,
    status,
    result: shownResult(outcome.result, noLog),
    showsResult,
    diffs: noLog ? [] : outcome.diffs,
    managedFiles: outcome.managedFiles,
    changes: noLog ? [] : changes,
    unpredicted,
    fault: noLog ? undefined : outcome.fault,
  };
}
