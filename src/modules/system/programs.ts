import type { HostReader, HostWriter, CommandResult } from '../../host/access.js';
import { parseRecords, record, recordOutput, type Records } from '../../host/files/records.js';
import { missingProgram, succeeded } from '../../host/command-result.js';
import { lines, sh, type Script } from '../../host/script.js';
import type { Fields } from '../../values/value.js';
import { arg, type Argument } from '../arguments.js';
import { UserError } from '../../errors/user-error.js';
import { toText } from '../../values/print.js';
import { ModuleFailure, NothingChanged } from '../module.js';

/** The programs that administer a host are not on every login's `PATH`. */
export const WITH_SBIN: Script = sh`PATH="$PATH:/sbin:/usr/sbin:/usr/local/sbin"`;

/** A name that goes to a program as a word of its own, and may end up in a file of lines. */
export function nameArgument(): Argument<string> {
  return arg.custom('string', (value) => {
    const name = toText(value);
    if (/(^|,)\s*-|[\r\n]/.test(name))
      throw new UserError(`must not start with "-" or hold a line break, got: ${JSON.stringify(name)}`);
    return name;
  });
}

/** Runs scripts that print records, as one query. One that cannot find its answer out must `exit`, which fails the task. */
export async function queryRecords(
  reader: HostReader,
  what: string,
  scripts: readonly Script[],
): Promise<Records['fields']> {
  const outcome = await reader.query(lines([WITH_SBIN, ...scripts, sh`exit 0`]));
  return parseRecords(succeeded(outcome, what).stdout).fields;
}

/** Prints a record of a command's output, and ends the script if the command fails. */
export function recordAnswer(key: string, command: Script): Script {
  return recordOutput(key, sh`{ ${command}; } || exit`);
}

/** Prints the lines that match in those of the files that exist. Finding none is no failure. */
export function grepExisting(options: readonly string[], files: Script): Script {
  return sh`set --; for file in ${files}; do [ ! -e "$file" ] || set -- "$@" "$file"; done
    [ $# = 0 ] || grep ${options} "$@" || [ $? = 1 ]`;
}

/** Prints a record named after each of these programs that the host has. */
export function recordPrograms(...programs: string[]): Script {
  return sh`for program in ${programs}; do ! command -v "$program" >/dev/null || printf '%s=\0' "$program"; done`;
}

export function recordIf(key: string, test: Script): Script {
  return sh`if ${test}; then ${record(key)}; fi`;
}

export function lacksProgram(program: string): ModuleFailure {
  return new ModuleFailure(`Failed to find required executable "${program}" on the host`);
}

export interface Invocation {
  readonly words: readonly string[];
  readonly stdin?: string | undefined;
}

/** Runs a program, whatever its exit code. One that the host lacks fails the task. */
export async function attemptProgram(writer: HostWriter, { words, stdin }: Invocation): Promise<CommandResult> {
  const outcome = await writer.run(sh`${WITH_SBIN}; ${words}`, { stdin });
  const [program = ''] = words;
  if (missingProgram(outcome) === program) throw new NothingChanged(lacksProgram(program).message);
  return outcome;
}

/** Runs a program. If it fails, so does the task, by default with the program's complaint. */
export async function runProgram(
  writer: HostWriter,
  invocation: Invocation,
  failure: (outcome: CommandResult) => ModuleFailure = (outcome) =>
    new ModuleFailure(complaintOf(outcome), outputFields(outcome)),
): Promise<CommandResult> {
  const outcome = await attemptProgram(writer, invocation);
  if (outcome.code !== 0) throw failure(outcome);
  return outcome;
}

export function complaintOf({ code, stdout, stderr }: CommandResult): string {
  return stderr.toString() || stdout.toString() || `exit code ${code}`;
}

export function outputFields({ code, stdout, stderr }: CommandResult): Fields {
  return { rc: BigInt(code), stdout: stdout.toString(), stderr: stderr.toString() };
}

/** An option with its value, or nothing if there is no value. */
export function option(name: string, value: string | number | undefined): string[] {
  return value === undefined ? [] : [name, String(value)];
}

export function flag(name: string, isSet: boolean | undefined): string[] {
  return isSet ? [name] : [];
}
