import type { Diff, HostCounts, TaskInfo } from '../../engine/events.js';
import { lineAndColumn } from '../../errors/position.js';
import type { Dict } from '../../values/value.js';
import { WHOLE_RUN } from '../console/recap.js';
import type { ResultEvent } from '../console/result-line.js';
import { isCensored } from '../console/shown-result.js';
import { jsonDiff } from '../json-events.js';
import { plainJson, plainObject } from '../plain-json.js';
import { timestamp, type EventData } from './channel.js';

/** What ansible-runner calls each column of the recap. */
const STATS = {
  ok: 'ok',
  changed: 'changed',
  dark: 'unreachable',
  failures: 'failed',
  skipped: 'skipped',
  rescued: 'rescued',
  ignored: 'ignored',
} as const satisfies Record<string, keyof HostCounts>;

export function taskData(task: TaskInfo, uuid: string): EventData {
  const { role, action, builtin, position } = task;
  const name = role !== undefined && task.name.startsWith(`${role} : `) ? task.name.slice(role.length + 3) : task.name;
  return {
    task: name.startsWith(`${action} : `) ? action : name,
    task_uuid: uuid,
    task_action: action,
    resolved_action: builtin !== undefined && !action.includes('.') ? `ansible.builtin.${builtin}` : action,
    task_args: '',
    task_path: `${position.file.path}:${lineAndColumn(position).line}`,
    role,
  };
}

export function resultEventName({ kind, status }: ResultEvent): string {
  if (kind === 'host-result') return `runner_on_${status === 'changed' ? 'ok' : status}`;
  return `runner_item_on_${status === 'changed' ? 'ok' : status === 'unreachable' ? 'failed' : status}`;
}

export function resultData(event: ResultEvent): EventData {
  const { host, status } = event;
  const res = {
    ...resultOf(event.result),
    ...(event.diffs.length > 0 && { diff: diffData(event.diffs) }),
    ...(event.showsResult && !isCensored(event.result) && { _ansible_verbose_always: true }),
  };
  if (event.kind === 'item-result') return { host, res: { ...res, _ansible_item_label: plainJson(event.label) } };
  return {
    ...hostData(host, event.cost.milliseconds),
    ...(status !== 'skipped' && { res }),
    ...(status === 'failed' && { ignore_errors: event.ignored }),
  };
}

export function hostData(host: string, milliseconds: number): EventData {
  const end = Date.now();
  const times = { start: timestamp(end - milliseconds), end: timestamp(end), duration: milliseconds / 1000 };
  return { host, remote_addr: host, ...times, event_loop: null };
}

/** The event's name says whether it failed or was skipped, so the result does not. */
export function resultOf(result: Dict): EventData {
  const { failed: _failed, skipped: _skipped, ...rest } = plainObject(result);
  return { ...rest, _ansible_no_log: isCensored(result) };
}

export function diffData(diffs: readonly Diff[]): EventData[] {
  return diffs.map(jsonDiff).map(({ beforeHeader, afterHeader, ...rest }) => ({
    ...rest,
    before_header: beforeHeader,
    after_header: afterHeader,
  }));
}

export function statsData(hosts: ReadonlyMap<string, HostCounts>, customStats: Dict): EventData {
  const column = (name: keyof HostCounts): EventData =>
    Object.fromEntries(
      [...hosts].map(([host, counts]) => [host, counts[name]] as const).filter(([, count]) => count > 0),
    );
  return {
    ...Object.fromEntries(Object.entries(STATS).map(([key, name]) => [key, column(name)])),
    processed: Object.fromEntries([...hosts.keys()].map((host) => [host, 1])),
    artifact_data: plainJson(customStats.get(WHOLE_RUN) ?? new Map()),
  };
}
