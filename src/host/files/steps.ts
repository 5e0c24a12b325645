import { UserError } from '../../errors/user-error.js';
import type { CommandOptions, HostWriter } from '../access.js';
import { lines, sh, type Script } from '../script.js';
import { operand } from './paths.js';
import { parseRecords, record, type Records } from './records.js';
import { parseStatus, readStatus, type FileStatus } from './status.js';

/** A script that `runSteps` ran, and that gave up at one of its steps. */
export class StepFailure extends UserError {
  constructor(
    message: string,
    readonly records: Records,
    readonly stderr: string,
  ) {
    super(message);
  }

  /** The script failed between `UNCHANGED_SO_FAR` and `MAY_HAVE_CHANGED`. */
  get changedNothing(): boolean {
    return Boolean(this.records.fields.get('unchanged'));
  }
}

/** As a script's first step: a failure leaves the host as it was, until the step `MAY_HAVE_CHANGED`. */
export const UNCHANGED_SO_FAR: Script = sh`conn3x_unchanged=1`;
export const MAY_HAVE_CHANGED: Script = sh`conn3x_unchanged=`;

/** For a script whose first step is done whole or not at all, as `chmod` of one file is. */
export function firstIsAtomic(steps: readonly Script[]): Script[] {
  return [UNCHANGED_SO_FAR, ...steps.slice(0, 1), MAY_HAVE_CHANGED, ...steps.slice(1)];
}

/** Ends the script if `command` fails. The task's message is then `failure`, with what the command complained of. */
export function step(command: Script, failure: string): Script {
  return sh`${command} || { printf 'failed=%s\0unchanged=%s\0' ${failure} "\${conn3x_unchanged-}"; exit 1; }`;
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
  const word = sh`${operand(path)}`;
  const read = step(readStatus(word), `cannot inspect ${path}`);
  return sh`if [ -e ${word} ] || [ -L ${word} ]; then ${read}; ${record('status', sh`"$s"`)}; fi`;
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
