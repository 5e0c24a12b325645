import type { HostWriter } from '../../host/access.js';
import { ModuleFailure, type CallingTask, type Plan } from '../module.js';

export function outOfTime(seconds: number): string {
  return `async task did not complete within the requested time - ${seconds}s`;
}

/** Holds a module that starts no job of its own to the time that `async` allows. */
export async function planWithinTime(
  seconds: number,
  task: CallingTask,
  makePlan: (task: CallingTask) => Promise<Plan>,
): Promise<Plan> {
  const timeUp = AbortSignal.timeout(seconds * 1000);
  const inTime = async <Result>(work: () => Promise<Result>): Promise<Result> => {
    try {
      return await work();
    } catch (error) {
      throw timeUp.aborted && !task.signal.aborted ? new ModuleFailure(outOfTime(seconds)) : error;
    }
  };
  const signal = AbortSignal.any([task.signal, timeUp]);
  const plan = await inTime(() => makePlan({ ...task, signal }));
  const changes = plan.changes.map((change) => ({
    ...change,
    apply: (writer: HostWriter) => inTime(() => change.apply(limited(writer, timeUp))),
  }));
  return { ...plan, changes };
}

function limited(writer: HostWriter, signal: AbortSignal): HostWriter {
  return {
    query: (command, options) => writer.query(command, options),
    run: (command, options) => writer.run(command, { ...options, signal }),
    disconnect: () => writer.disconnect(),
    editLock: (path) => writer.editLock(path),
  };
}
