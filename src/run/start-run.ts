import { setMaxListeners } from 'node:events';
import { Accountant } from '../engine/handling/account.js';
import { Journals } from '../engine/durable/journals.js';
import type { Project, Run } from '../engine/run.js';
import { Stats } from '../engine/stats.js';
import { TaskFilter } from '../engine/task-filter.js';
import { HostPool } from '../host/pool.js';
import { limitedHosts } from '../inventory/limit.js';
import type { Task } from '../playbook/tree.js';
import type { RunRequest } from './request.js';

/** The state that all plays share. Nothing is connected yet. */
export function startRun(request: RunRequest, project: Project): Run {
  const { onEvent: emit, prompt = async () => undefined, check = false } = request;
  const abort = request.abort ?? new AbortController().signal;
  const stop = request.stop ? AbortSignal.any([request.stop, abort]) : abort;
  // Every running task listens.
  setMaxListeners(0, abort, stop);
  const taskIds = new WeakMap<Task, number>();
  let lastTaskId = 0;
  return {
    ...project,
    options: {
      check,
      diff: request.diff ?? false,
      live: request.live ?? false,
      limit: request.limit ? limitedHosts(project.inventory, request.limit) : undefined,
      notify: request.notify ?? [],
      notifyAll: request.notifyAll ?? false,
      adoptHandlers: request.adoptHandlers ?? false,
      passwords: request.passwords ?? {},
    },
    filter: new TaskFilter(project.settings, request.startAtTask, request.step ?? false),
    pool: new HostPool(
      { say: (text, verbosity) => emit({ kind: 'message', text, verbosity }), prompt },
      project.settings,
    ),
    journals: new Journals(),
    stats: new Stats(),
    accountant: new Accountant(check),
    failedHosts: new Set(),
    unreachableHosts: new Set(),
    stop,
    abort,
    prompt,
    emit,
    drained: () => request.drained?.(),
    idOf(task) {
      if (!taskIds.has(task)) taskIds.set(task, ++lastTaskId);
      return taskIds.get(task) ?? lastTaskId;
    },
  };
}
