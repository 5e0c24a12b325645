import { dict, type Dict } from '../../values/value.js';
import type { Report } from '../events.js';
import type { Visit } from '../visit.js';
import type { Outcome } from './outcome.js';

// Every result leaves the engine through this file, which is where `no_log` is kept.

export const HIDDEN_LABEL = '(censored due to no_log)';

const CENSORED = "the output has been hidden due to the fact that 'no_log: true' was specified for this result";
const KEPT_UNDER_NO_LOG = ['attempts', 'changed', 'retries'];

export function reportItem(visit: Visit, outcome: Outcome): void {
  visit.batch.run.emit({ kind: 'item-result', label: outcome.label ?? null, ...reportOf(visit, outcome) });
}

export function reportResult(visit: Visit, outcome: Outcome, milliseconds: number): void {
  visit.batch.run.emit({
    kind: 'host-result',
    looped: outcome.items !== undefined,
    ignored: outcome.isIgnored ?? false,
    cost: { milliseconds, roundTrips: visit.roundTrips },
    ...reportOf(visit, outcome),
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

function reportOf({ info, host }: Visit, outcome: Outcome): Report {
  const { status, noLog, showsResult, delegate } = outcome;
  return {
    task: info,
    host: host.name,
    delegate,
    status,
    result: shownResult(outcome.result, noLog),
    showsResult,
    diffs: noLog ? [] : outcome.diffs,
    managedFiles: outcome.managedFiles,
    fault: noLog ? undefined : outcome.fault,
  };
}
