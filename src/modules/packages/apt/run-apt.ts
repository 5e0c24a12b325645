import { setTimeout as sleep } from 'node:timers/promises';
import type { HostWriter, CommandResult } from '../../../host/access.js';
import { missingProgram } from '../../../host/command-result.js';
import { sh, type Command, type Script } from '../../../host/script.js';
import { ModuleFailure, NothingChanged } from '../../module.js';

/** Packages' scripts inherit the locale, and some would set a database up as ASCII under plain `C`. */
export const APT_ENVIRONMENT = {
  DEBIAN_FRONTEND: 'noninteractive',
  DEBIAN_PRIORITY: 'critical',
  LANG: 'C.UTF-8',
  LANGUAGE: 'C.UTF-8',
  LC_ALL: 'C.UTF-8',
};

export interface AptRun {
  readonly lockSeconds: number;
  /** The exit code of /usr/sbin/policy-rc.d while the command runs. */
  readonly policyCode?: number | undefined;
  readonly stdin?: string;
  readonly signal: AbortSignal;
}

export type Printed = Readonly<{ stdout: string; stderr: string }>;

const LOCK_IS_HELD = /^E: Could not get lock |^dpkg: error: .*\block(ed| was locked)? by another process/m;
const POLICY_FILE = '/usr/sbin/policy-rc.d';

// dpkg notes each step in `updates` before it takes it, and writes `status` anew at its end.
const DATABASE_STAMP = ['stat', '-c', '%i %y', '/var/lib/dpkg/status', '/var/lib/dpkg/updates'];

/** Runs apt or dpkg, and tries again while another program holds a lock. apt's own option covers only dpkg's lock. */
export async function runApt(writer: HostWriter, words: readonly string[], run: AptRun): Promise<CommandResult> {
  const command: Command = run.policyCode === undefined ? words : underPolicy(words, run.policyCode);
  const deadline = Date.now() + run.lockSeconds * 1000;
  for (;;) {
    const outcome = await writer.run(command, { environment: APT_ENVIRONMENT, stdin: run.stdin });
    if (outcome.code === 0 || !LOCK_IS_HELD.test(outcome.stderr.toString())) return outcome;
    if (Date.now() >= deadline) {
      throw new NothingChanged(`Failed to lock apt for exclusive operation: ${outcome.stderr}`, {
        rc: BigInt(outcome.code),
      });
    }
    await sleep(500, undefined, { signal: run.signal });
  }
}

/** Runs apt-get, which changes no package if it gives up before it starts dpkg, as when a download fails. */
export async function runAptGet(writer: HostWriter, words: readonly string[], run: AptRun): Promise<Printed> {
  const before = await writer.query(DATABASE_STAMP);
  const outcome = await runApt(writer, words, run);
  const after = outcome.code === 0 ? undefined : await writer.query(DATABASE_STAMP);
  const isUntouched = after?.code === 0 && after.stdout.equals(before.stdout);
  return printedBy(words, outcome, isUntouched ? NothingChanged : ModuleFailure);
}

/** What a command printed, if it succeeded. */
export function printedBy(words: readonly string[], outcome: CommandResult, Failure = ModuleFailure): Printed {
  const printed = { stdout: outcome.stdout.toString(), stderr: outcome.stderr.toString() };
  if (outcome.code === 0) return printed;
  const program = missingProgram(outcome);
  if (program !== undefined) throw new Failure(`the host has no program "${program}"`);
  throw new Failure(`'${words.join(' ')}' failed: ${printed.stderr}`, { ...printed, rc: BigInt(outcome.code) });
}

/** The host's own policy is put back however the command ends. */
function underPolicy(words: readonly string[], code: number): Script {
  return sh`policy=${POLICY_FILE} aside=${POLICY_FILE}.conn3x-$$
    if [ -e $policy ] || [ -h $policy ]; then mv $policy $aside || exit; fi
    trap 'if [ -e $aside ] || [ -h $aside ]; then mv -f $aside $policy; else rm -f $policy; fi' EXIT
    trap 'exit 1' HUP INT PIPE TERM
    printf '#!/bin/sh\nexit %s\n' ${code} >$policy && chmod 755 $policy && ${words}`;
}
