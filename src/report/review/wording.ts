import type { MissedHandler, TaskInfo } from '../../engine/events.js';
import { displayPath, lineAndColumn } from '../../errors/position.js';
import { FOUND } from '../reporter.js';
import { stillOwed, unpredictedTasks, type ChangeGroup, type Review, type TaskChanges } from './review.js';

// What the plan and the reports say in the same words.

const INTERRUPTED = 99;

export type Verdict = 'interrupted' | 'failed' | 'changed' | 'ok';

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

export function placeOf({ position }: TaskInfo): string {
  return `${displayPath(position.file.path)}:${lineAndColumn(position).line}`;
}

export function verdictOf({ exitCode, changedHosts }: Review): Verdict {
  if (exitCode === INTERRUPTED) return 'interrupted';
  return exitCode !== 0 && exitCode !== FOUND ? 'failed' : changedHosts.size > 0 ? 'changed' : 'ok';
}

export function verdictText(review: Review): string {
  const changed = review.check ? 'Would change' : 'Changed';
  return { interrupted: 'Interrupted', failed: 'Failed', changed, ok: 'No changes' }[verdictOf(review)];
}

export function hostsStopped({ failures }: Review, wanted: 'failed' | 'unreachable'): number {
  return new Set(failures.flatMap(({ status, hosts }) => (status === wanted ? hosts : []))).size;
}

/** The totals, as sentences. */
export function totalsText(review: Review): string {
  const { check, hosts, changedHosts, changes, handlers } = review;
  const verb = check ? 'would change' : 'changed';
  const tasks = changes.filter(({ task }) => !task.isHandler).length;
  const ran = check ? (handlers?.plan ?? []) : (handlers?.coverage.filter(({ outcome }) => outcome === 'ran') ?? []);
  const ifAny = (count: number, noun: string, rest: string): string[] =>
    count > 0 ? [`${counted(count, noun)} ${rest}.`] : [];
  return [
    ...(verdictOf(review) === 'interrupted' ? ['The run was interrupted, so this is not all.'] : []),
    ...(review.error === undefined ? [] : ['An error ended the run.']),
    `${changedHosts.size.toLocaleString('en-US')} of ${counted(hosts.length, 'host')} ${verb}${tasks > 0 ? `, in ${counted(tasks, 'task')}` : ''}.`,
    ...ifAny(hostsStopped(review, 'failed'), 'host', 'failed'),
    ...ifAny(hostsStopped(review, 'unreachable'), 'host', 'could not be reached'),
    ...ifAny(ran.length, 'handler', check ? 'would run' : 'ran'),
    ...ifAny(new Set(stillOwed(handlers).map(({ handler }) => handler)).size, 'handler', 'still owed'),
    ...ifAny(unpredictedTasks(review).length, 'task', 'not predicted'),
  ].join(' ');
}

/** How many of a task's hosts a group has. */
export function shareText({ hosts, isOdd }: ChangeGroup, { hostCount }: TaskChanges): string {
  const count =
    hosts.length === hostCount ? counted(hostCount, 'host') : `${hosts.length} of ${counted(hostCount, 'host')}`;
  return isOdd ? `odd ${hosts.length === 1 ? 'one' : 'ones'} out: ${count}` : count;
}

/** A task with `check_mode: false` changes its hosts in a plan too. */
export function ranForReal({ check }: Review, task: TaskInfo): boolean {
  return check && !task.checkMode;
}

export interface HandlerLine {
  readonly handler: string;
  readonly hosts: readonly string[];
  readonly reason: string;
}

/** The handlers that would run, did not run or are owed, each kind under its title. */
export function handlerSections({ handlers, check }: Review): { title: string; lines: HandlerLine[] }[] {
  const planned = (handlers?.plan ?? []).map(({ handler, hosts, tasks }) => ({
    handler,
    hosts,
    reason: notifiedBy(tasks),
  }));
  return [
    { title: 'Handlers that would run', lines: planned },
    {
      title: `Handlers that ${check ? 'would be notified and not run' : 'were notified and did not run'}`,
      lines: missedLines(handlers?.dropped ?? []),
    },
    { title: `Handlers ${check ? 'already' : 'still'} owed`, lines: missedLines(handlers?.owed ?? []) },
    { title: `Owed handlers that ${check ? 'would be' : 'were'} cleared`, lines: missedLines(handlers?.cleared ?? []) },
  ].filter(({ lines }) => lines.length > 0);
}

export function durationText(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  const seconds = Math.round(milliseconds / 1000);
  return seconds < 60 ? `${(milliseconds / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

function missedLines(missed: readonly MissedHandler[]): HandlerLine[] {
  const byCause = new Map<string, { handler: string; why: string; hosts: Set<string>; tasks: Set<string> }>();
  for (const { host, handler, task, why } of missed) {
    const key = `${handler}\0${why}`;
    const { hosts = new Set<string>(), tasks = new Set<string>() } = byCause.get(key) ?? {};
    byCause.set(key, { handler, why, hosts: hosts.add(host), tasks: tasks.add(task) });
  }
  return Array.from(byCause.values(), ({ handler, why, hosts, tasks }) => ({
    handler,
    hosts: [...hosts],
    reason: `${notifiedBy([...tasks])}; ${why}`,
  }));
}

function notifiedBy(tasks: readonly string[]): string {
  return `notified by ${tasks.map((task) => `"${task}"`).join(', ')}`;
}
