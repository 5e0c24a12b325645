import { toText } from '../values/print.js';
import type { Value } from '../values/value.js';
import type { CallingTask } from './module.js';

/** A variable that says how to work on the machine that the task acts on. */
export function targetValue(task: CallingTask, name: string): Value | undefined {
  return task.targetVariable ? task.targetVariable(name) : task.templater.variable(name);
}

export function targetText(task: CallingTask, name: string): string | undefined {
  const value = targetValue(task, name);
  return value === undefined || value === null || value === '' ? undefined : toText(value);
}

/** The shell that runs what the user wrote. */
export function usersShell(task: CallingTask): string {
  return targetText(task, 'ansible_shell_executable') ?? task.settings.executable;
}

/** The folder on the host for temporary files, as it is configured. */
export function remoteTmp(task: CallingTask): string {
  return targetText(task, 'ansible_remote_tmp') ?? task.settings.remoteTmp;
}
