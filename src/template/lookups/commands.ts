import { LIMITS } from '../../errors/limits.js';
import { UserError } from '../../errors/user-error.js';
import type { Arguments } from '../../values/arguments.js';
import { UTF8 } from '../../values/encoding.js';
import { toText } from '../../values/print.js';
import type { Value } from '../../values/value.js';
import { splitLines } from '../../values/whitespace.js';
import { childProcess } from '../on-demand.js';
import type { CallContext } from '../plugin.js';
import { playbookFolder } from '../search-path.js';
import type { LookupTable } from './table.js';

export const commandLookups: LookupTable = {
  pipe: (terms, args, context) => outputsOf(terms, args, context).map((output) => output.trimEnd()),
  lines: (terms, args, context) => outputsOf(terms, args, context).flatMap(splitLines),
};

/** Each term is a shell command, run on the controller in the playbook's folder. */
function outputsOf(terms: readonly Value[], args: Arguments, { templater }: CallContext): string[] {
  args.refuseUnread();
  return terms.map(toText).map((command) => {
    const { stdout, status, signal, error } = childProcess().spawnSync(command, {
      shell: true,
      cwd: playbookFolder(templater),
      stdio: ['pipe', 'pipe', 'inherit'],
      maxBuffer: LIMITS.outputBytes,
    });
    if (error) throw new UserError(`cannot run '${command}': ${error.message}`, { cause: error });
    if (status !== 0) throw new UserError(`'${command}' ended with ${signal ?? `exit code ${status}`}`);
    return UTF8.decode(stdout);
  });
}
