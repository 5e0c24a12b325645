import { UserError } from '../errors/user-error.js';
import type { CommandResult } from './access.js';

export function stdoutText({ stdout }: CommandResult): string {
  return stdout.toString();
}

/** The result if its code is 0. Otherwise throws; `what` names the attempt, as in "reading /etc/hosts". */
export function succeeded(result: CommandResult, what: string): CommandResult {
  if (result.code === 0) return result;
  const program = missingProgram(result);
  if (program !== undefined) throw new UserError(`${what} failed: the host has no program "${program}"`);
  const said = result.stderr.toString().trim() || stdoutText(result).trim();
  throw new UserError(`${what} failed: ${said || `exit code ${result.code}`}`);
}

/** The program that the command could not find, if that is why it failed. */
export function missingProgram({ code, stderr }: CommandResult): string | undefined {
  if (code !== 127) return undefined;
  const found = NOT_FOUND.exec(stderr.toString());
  return found?.[1] ?? found?.[2];
}

// As dash, bash and ash put it, and then as setsid of util-linux and of BusyBox does.
const NOT_FOUND = /([^\s:]+): (?:command )?not found$|([^\s:']+)'?: No such file or directory$/m;
