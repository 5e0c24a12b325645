import { requested } from '../../effects/jobs.js';
import { UserError } from '../../errors/user-error.js';
import type { Arguments } from '../../values/arguments.js';
import { UTF8 } from '../../values/encoding.js';
import { toText } from '../../values/print.js';
import type { Value } from '../../values/value.js';
import type { runProgram } from '../jobs/run-program.js';
import type { CallContext } from '../plugin.js';
import { playbookFolder } from '../search-path.js';
import type { LookupTable } from './table.js';

export const commandLookups: LookupTable = {
  pipe: (terms, args, context) => outputsOf('pipe', terms, args, context).map((output) => output.trimEnd()),
  lines: (terms, args, context) => outputsOf('lines', terms, args, context).flatMap(linesOf),
};

/** Each term is a shell command, run on the controller in the playbook's folder. */
function outputsOf(lookup: string, terms: readonly Value[], args: Arguments, { templater }: CallContext): string[] {
  args.refuseUnread();
  const env = { ...templater.services.env };
  return terms.map(toText).map((command) => {
    if (command.includes('\0')) throw new UserError('a command cannot hold a NUL character');
    const program = { argv: ['/bin/sh', '-c', command] as const, cwd: playbookFolder(templater), env };
    const { stdout, status } = requested<typeof runProgram>('runProgram', program, command);
    if (status !== 0) throw new UserError(`lookup_plugin.${lookup}(${command}) returned ${status}`);
    return UTF8.decode(Buffer.from(stdout));
  });
}

/** The output is split as bytes, where a form feed or a Unicode separator ends no line. */
function linesOf(output: string): string[] {
  const lines = output.split(/\r\n|[\r\n]/);
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}
