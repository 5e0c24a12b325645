import { UserError } from '../../errors/user-error.js';
import type { CommandOptions, HostWriter } from '../access.js';
import { lines, sh, type Script } from '../script.js';
import { operand } from './paths.js';
import { parseRecords, record, recordOutput, type Records } from './records.js';
import { parseStatus, STATUS_FORMAT, type FileStatus } from './status.js';

/** A script that `runSteps` ran, and that gave up at one of its steps. */
export class StepFailure extends UserError {
  constructor(
    message: string,
    readonly records: Records,
    readonly stderr: string,
  ) {
    super(message);
  }
}

/** Ends the script if `command` fails. The task's message is then `failure`, with what the command complained of. */
export function step(command: Script, failure: string): Script {
  return sh`${command} || { ${record('failed', failure)}; exit 1; }`;
}

/** Runs scripts as one, in one round trip, and gives the records that they printed. */
export async function runSteps(
  writer: HostWriter,
  steps: readonly Script[],
  options?: CommandOptions,
): Promise<Records> {
  const { code, stdout, stderr } = await writer.run(lines(steps), {
    leavesNothing: !options?.usersCommand,
    ...options,
  });
  const records = parseRecords(stdout);
  if (code === 0) return records;
  const failure = records.fields.get('failed') ?? `a change to a file ended with exit code ${code}`;
  const complaint = stderr.toString();
  throw new StepFailure([failure, complaint.trim()].filter(Boolean).join(': '), records, complaint);
}

/** Prints the status that `reportedStatus` reads. It prints none, and does not fail, if nothing is there. */
export function reportStatus(path: string): Script {
  return recordOutput('status', sh`stat -c ${STATUS_FORMAT} ${operand(path)} 2>/dev/null`);
}

export function reportedStatus({ fields }: Records): FileStatus | undefined {
  const line = fields.get('status')?.trimEnd();
  return line ? parseStatus(line) : undefined;
}

/** Has the script remove these paths, however it ends. */
export function removeOnExit(words: Script): Script {
  return sh`tidy() { for leftover in ${words}; do [ ! -e "$leftover" ] && [ ! -L "$leftover" ] || rm -rf "$leftover"; done; }
trap tidy EXIT; trap 'exit 1' HUP INT PIPE TERM`;
}
