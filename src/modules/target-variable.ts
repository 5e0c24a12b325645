import { toText } from '../values/print.js';
import type { CallingTask } from './module.js';

/** A variable that says how to work on the machine that the task acts on, as text. */
export function targetText(task: CallingTask, name: string): string | undefined {
  const value = task.targetVariable ? task.targetVariable(name) : task.templater.variable(name);
  return value === undefined || value === null || value === '' ? undefined : toText(value);
}
