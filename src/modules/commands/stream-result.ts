import type { CommandResult } from '../../host/access.js';
import type { Fields } from '../../values/value.js';

/** The result of `raw` and `script`: the streams as they are. */
export function streamResult({ code, stdout, stderr }: CommandResult): Fields {
  return {
    rc: BigInt(code),
    stdout: stdout.toString(),
    stderr: stderr.toString(),
    ...(code !== 0 && { failed: true, msg: 'non-zero return code' }),
  };
}
