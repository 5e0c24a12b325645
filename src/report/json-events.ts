import type { Diff, MissedHandler, Report, RunEvent, TaskInfo } from '../engine/events.js';
import { lineAndColumn, type Position } from '../errors/position.js';
import type { Dict } from '../values/value.js';
import type { JsonDiff, JsonEvent, JsonMiss, JsonObject, JsonPlace, JsonResult, JsonTask } from './json-event-types.js';
import { plainJson, plainObject } from './plain-json.js';

/** Rises when a kind or a field is removed or changes its meaning. New kinds and fields do not raise it. */
export const EVENTS_VERSION = 1;

/** Gives `undefined` for an event that only serves the console. */
export function toJsonEvent(event: RunEvent): JsonEvent | undefined {
  switch (event.kind) {
    case 'playbook-start':
      return { kind: event.kind, path: event.path };
    case 'play-start':
      return { kind: event.kind, name: event.play.name, check: event.play.checkMode, hosts: [...event.hosts] };
    case 'task-start':
      return { kind: event.kind, task: jsonTask(event.task), hosts: [...event.hosts] };
    case 'item-result':
      return { kind: event.kind, ...jsonResult(event), item: plainJson(event.label) };
    case 'host-result': {
      const { milliseconds, roundTrips } = event.cost;
      const cost = { milliseconds: Math.round(milliseconds), roundTrips };
      return { kind: event.kind, ...jsonResult(event), ignored: event.ignored, ...cost };
    }
    case 'retry':
      return { kind: event.kind, task: jsonTask(event.task), host: event.host, left: event.left };
    case 'output':
      return { kind: event.kind, task: jsonTask(event.task), host: event.host, text: event.text };
    case 'included':
      return { kind: event.kind, what: event.what, hosts: [...event.hosts] };
    case 'handler-queued':
      return { kind: event.kind, task: jsonTask(event.task), host: event.host, name: event.name };
    case 'message':
      return event.verbosity === 0 ? { kind: event.kind, text: event.text } : undefined;
    case 'warning':
      return { kind: event.kind, text: event.message, place: event.position ? jsonPlace(event.position) : null };
    case 'recap':
      return { kind: event.kind, hosts: Object.fromEntries(event.hosts), stats: plainObject(event.customStats) };
    case 'run-end': {
      const { dropped, owed, remedies, plan } = event.handlers;
      return {
        kind: event.kind,
        dropped: dropped.map(jsonMiss),
        owed: owed.map(jsonMiss),
        remedies,
        plan: plan?.map(({ handler, hosts, tasks }) => ({ handler, hosts, tasks })) ?? null,
      };
    }
    case 'no-hosts-matched':
    case 'no-hosts-left':
    case 'host-start':
    case 'queue-size':
      return undefined;
  }
}

function jsonResult({ task, host, delegate, status, result, diffs }: Report): JsonResult {
  return {
    task: jsonTask(task),
    host,
    delegate: delegate?.name ?? null,
    status,
    result: plainObject(result),
    diffs: diffs.map(jsonDiff),
  };
}

function jsonTask({ id, name, action, role, isHandler, position }: TaskInfo): JsonTask {
  return { id, name, action, role: role ?? null, handler: isHandler, ...jsonPlace(position) };
}

function jsonPlace(position: Position): JsonPlace {
  return { path: position.file.path, line: lineAndColumn(position).line };
}

export function jsonDiff({ before, after, beforeHeader, afterHeader, prepared }: Diff): JsonDiff {
  const side = (content: string | Dict): string | JsonObject =>
    typeof content === 'string' ? content : plainObject(content);
  return {
    ...(before !== undefined && { before: side(before) }),
    ...(after !== undefined && { after: side(after) }),
    ...(beforeHeader !== undefined && { beforeHeader }),
    ...(afterHeader !== undefined && { afterHeader }),
    ...(prepared !== undefined && { prepared }),
  };
}

function jsonMiss({ host, handler, task, why }: MissedHandler): JsonMiss {
  return { host, handler, task, why };
}
