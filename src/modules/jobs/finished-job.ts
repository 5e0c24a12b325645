import type { HostWriter } from '../../host/access.js';
import { succeeded } from '../../host/command-result.js';
import { sh } from '../../host/script.js';
import { toJson } from '../../values/json.js';
import { dict } from '../../values/value.js';
import { addOutputLines, type ModuleOutcome } from '../call/outcome.js';
import type { PlannedCall } from '../call/plan-call.js';
import { createRecord, jobFields, nameRecord, newJobId, NO_OUTPUT } from './record.js';

const FOREGROUND =
  'this task ran to its end in spite of "poll: 0": in the background it needs ansible-core here and Python on the host';

/**
 * A task with `async` that needed no job, such as a command that its guard held back, looks as if it had one.
 * Under `poll: 0` its result is left on the host for `async_status`.
 */
export async function asFinishedJob(
  outcome: ModuleOutcome,
  writer: HostWriter,
  { task, startsJobs }: PlannedCall,
): Promise<ModuleOutcome> {
  const id = newJobId();
  if (task.async?.pollSeconds !== 0) {
    const { stdout } = await writer.query(sh`${nameRecord(id, task)}; printf %s "$file"`);
    const fields = dict(jobFields({ id, file: stdout.toString() }, true));
    const result = new Map([...dict(NO_OUTPUT), ...outcome.result, ...fields]);
    addOutputLines(result);
    return { ...outcome, result };
  }
  const written = await writer.run(createRecord(id, sh`cat`, task), {
    stdin: toJson(outcome.result),
    leavesNothing: true,
  });
  const file = succeeded(written, 'writing the record of the job').stdout.toString();
  const result = dict({ changed: true, failed: false, ...jobFields({ id, file }, false) });
  return { ...outcome, result, warnings: [...outcome.warnings, ...(startsJobs || task.checkMode ? [] : [FOREGROUND])] };
}
