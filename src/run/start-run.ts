import { setMaxListeners } from 'node:events';
import { hostname } from 'node:os';
import { MachineChanges } from '../engine/machine-changes.js';
import type { Project, Run, RunOptions } from '../engine/run.js';
import { Stats } from '../engine/stats.js';
import { TaskFilter } from '../engine/task-filter.js';
import type { PreparedPlay } from '../handlers/contract.js';
import { RunHandlers } from '../handlers/run-handlers.js';
import { HostPool } from '../host/pool.js';
import { controllerUser } from '../host/target.js';
import { limitedHosts } from '../inventory/limit.js';
import type { Task } from '../playbook/tree.js';
import type { RunRequest } from './request.js';

/** The state that all plays share. Nothing is connected yet. */
export function startRun(request: RunRequest, project: Project, plays: readonly PreparedPlay[]): Run {
  const { onEvent: emit, prompt = async () => undefined } = request;
  const { settings, inventory, services } = project;
  const abort = request.abort ?? new AbortController().signal;
  const stop = request.stop ? AbortSignal.any([request.stop, abort]) : abort;
  // Every running task listens.
  setMaxListeners(0, abort, stop);
  const say = (text: string, verbosity: number): void => emit({ kind: 'message', text, verbosity });
  const options = optionsOf(request, project);
  const filter = new TaskFilter(settings, request.startAtTask, request.step ?? false);
  const pool = new HostPool({ say, prompt }, settings);
  const operator = `${settings.env['SUDO_USER'] ?? controllerUser()}@${hostname()}`;
  const listed = new Set(inventory.hostNames());
  const handlers = new RunHandlers(
    {
      options,
      errorOnMissingHandler: settings.errorOnMissingHandler,
      isPartial: filter.isPartial,
      pool,
      abort,
      operator,
      isInInventory: (host) => inventory.has(host),
      wasAdded: (host) => !listed.has(host) && inventory.hostNames().includes(host),
      warn: services.warn,
      say,
    },
    plays,
  );
  const taskIds = new WeakMap<Task, number>();
  let lastTaskId = 0;
  return {
    ...project,
    options,
    filter,
    pool,
    handlers,
    operator,
    machines: new MachineChanges(),
    stats: new Stats(),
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

function optionsOf(request: RunRequest, { inventory }: Project): RunOptions {
  const { check = false, diff = false, live = false, showsSecrets = false, passwords = {}, failsAfter } = request;
  const { notify = [], notifyPlay, notifyAll = false, handlersOnly = false, adoptHandlers = false } = request;
  const limit = request.limit ? limitedHosts(inventory, request.limit) : undefined;
  const forHandlers = { notify, notifyPlay, notifyAll, handlersOnly, adoptHandlers };
  return { check, diff, live, limit, showsSecrets, passwords, failsAfter, ...forHandlers };
}
