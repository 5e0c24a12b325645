import type { HandlerAccount, MissedHandler, Status, TaskInfo } from '../../engine/events.js';
import type { Ending } from '../reporter.js';
import type { TaskCost } from '../task-costs.js';
import type { FailureGroup } from './failures.js';

/** What came of a task on a host, from least to most worth a look. */
export const OUTCOMES = [
  'skipped',
  'ok',
  'unpredicted',
  'changed',
  'ignored',
  'rescued',
  'unreachable',
  'failed',
] as const satisfies readonly (Status | 'unpredicted' | 'ignored' | 'rescued')[];

export type Outcome = (typeof OUTCOMES)[number];

/** A run that has ended, arranged for reading. The plan and the reports are all made from it. */
export interface Review extends Ending {
  readonly subject: string;
  readonly check: boolean;
  readonly started: Date;
  readonly milliseconds: number;
  readonly hosts: readonly string[];
  /** In the order that they ran. */
  readonly tasks: readonly TaskOutcomes[];
  /** Tasks with an odd one out come first. */
  readonly changes: readonly TaskChanges[];
  readonly changedHosts: ReadonlySet<string>;
  readonly failures: readonly FailureGroup[];
  /** It is missing if the run was refused before it started, or was killed. */
  readonly handlers: HandlerAccount | undefined;
  /** By the id of each task, the hosts on which it notified a handler. */
  readonly notifications: ReadonlyMap<number, ReadonlySet<string>>;
  /** Slowest first. */
  readonly costs: readonly TaskCost[];
  readonly warnings: readonly string[];
}

export interface TaskOutcomes {
  readonly task: TaskInfo;
  readonly play: string;
  readonly outcomes: ReadonlyMap<string, Outcome>;
}

export interface TaskChanges {
  readonly task: TaskInfo;
  /** The hosts that did not skip it. */
  readonly hostCount: number;
  /** Smallest first. */
  readonly groups: readonly ChangeGroup[];
}

export interface ChangeGroup {
  readonly hosts: readonly string[];
  /** As `changeText` gives it. */
  readonly text: string;
  /** At least twice as many hosts agree on something else: another change, or none. */
  readonly isOdd: boolean;
}

/** What hosts keep for a later run, whether this run notified it or an earlier one did. */
export function stillOwed(account: HandlerAccount | undefined): MissedHandler[] {
  return account ? [...account.dropped.filter(({ isOwed }) => isOwed), ...account.owed] : [];
}

function hostsWith(wanted: Outcome, { outcomes }: TaskOutcomes): string[] {
  return [...outcomes].filter(([, outcome]) => outcome === wanted).map(([host]) => host);
}

/** The tasks that check mode skipped because it cannot tell what they would do. Handlers are listed as such. */
export function unpredictedTasks({ tasks }: Review): { task: TaskInfo; hosts: string[] }[] {
  return tasks
    .map((record) => ({ task: record.task, hosts: hostsWith('unpredicted', record) }))
    .filter(({ task, hosts }) => hosts.length > 0 && !task.isHandler);
}
