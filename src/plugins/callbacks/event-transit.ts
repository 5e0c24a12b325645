// Events as libexec/conn3x_plugins/callback_objects.py reads them.
import type { Report, RunEvent, TaskInfo } from '../../engine/events.js';
import { lineAndColumn, type Position } from '../../errors/position.js';
import { diffFields } from '../../modules/files/content-diff.js';
import type { Play } from '../../playbook/tree.js';
import { sourceText } from '../../values/raw-value.js';
import { dict, type Dict, type Fields } from '../../values/value.js';
import { encode } from '../transit.js';

/** Gives `undefined` for an event that callbacks have no method for. */
export function encodeEvent(event: RunEvent): object | undefined {
  const { kind } = event;
  switch (event.kind) {
    case 'playbook-start':
    case 'no-hosts-matched':
    case 'no-hosts-left':
      return event;
    case 'play-start': {
      const { id, name, strategy, checkMode } = event.play;
      const hosts = event.play.pattern.split(',');
      return { kind, index: id - 1, fields: { name, hosts, strategy, check_mode: checkMode }, inventory: null };
    }
    case 'task-start':
      return { kind, task: encodeTask(event.task) };
    case 'host-start':
      return { kind, task: encodeTask(event.task), host: event.host };
    case 'item-result':
      return { kind, ...encodeReport(event, { _ansible_item_label: event.label, _ansible_item_result: true }) };
    case 'host-result':
      return { kind, ...encodeReport(event, {}), looped: event.looped, ignored: event.ignored };
    case 'retry': {
      const { task, host, result, left } = event;
      const attempts = result.get('attempts');
      const made = typeof attempts === 'bigint' ? attempts : 1n;
      const counts = { attempts: made, retries: made + BigInt(left) };
      return { kind, task: encodeTask(task), host, result: encode(withFields(result, counts)) };
    }
    case 'included': {
      const vars = dict({ item: event.label, ansible_loop_var: event.label === undefined ? undefined : 'item' });
      return { kind, what: event.what, hosts: event.hosts, vars: encode(vars) };
    }
    case 'handler-queued':
      return { kind, name: event.name, host: event.host };
    case 'recap':
      return { kind, hosts: [...event.hosts], customStats: encode(event.customStats) };
    default:
      return undefined;
  }
}

export function encodePlay({ title, source, vars, scope, position }: Play): object {
  const hosts = [source.get('hosts')].flat().flatMap((pattern) => sourceText(pattern) ?? []);
  return { name: title, hosts, tags: scope.tags, vars: encode(vars), path: pathAndLine(position) };
}

export function pathAndLine(position: Position): string {
  return `${position.file.path}:${lineAndColumn(position).line}`;
}

function encodeTask(task: TaskInfo): object {
  const { id, role, isHandler, action, tags, notify, checkMode, noLog } = task;
  // Ansible puts the role in front again, and names a task that has no name by its action.
  const own = role !== undefined && task.name.startsWith(`${role} : `) ? task.name.slice(role.length + 3) : task.name;
  const fields = { name: own === action ? '' : own, action, tags, notify, check_mode: checkMode, no_log: noLog };
  return {
    id,
    role: role ?? null,
    isHandler,
    path: pathAndLine(task.position),
    args: encode(task.args),
    fields,
  };
}

function encodeReport({ task, host, delegate, status, result, showsResult, diffs }: Report, more: Fields): object {
  const fields = {
    ...more,
    diff: diffs.length > 0 ? diffs.map(diffFields) : undefined,
    _ansible_no_log: task.noLog,
    _ansible_verbose_always: showsResult || undefined,
    _ansible_delegated_vars: delegate && { ansible_host: delegate.address, ansible_delegated_host: delegate.name },
  };
  const wire = encode(withFields(result, fields));
  return { task: encodeTask(task), host, delegate: delegate?.name, status, hasDiff: diffs.length > 0, result: wire };
}

function withFields(result: Dict, fields: Fields): Dict {
  return new Map([...result, ...dict(fields)]);
}
