import { randomInt } from 'node:crypto';
import { posix } from 'node:path';
import { operand } from '../../host/files/paths.js';
import { record } from '../../host/files/records.js';
import { readStatus } from '../../host/files/status.js';
import { reportedStatus, runSteps, step } from '../../host/files/steps.js';
import { sh } from '../../host/script.js';
import { arg } from '../arguments.js';
import { defineModule, type Change } from '../module.js';
import { pathFields } from './path-fields.js';

export const tempfile = defineModule({
  name: 'ansible.builtin.tempfile',
  args: {
    state: arg.oneOf('file', 'directory').default('file'),
    path: arg.path().default(''),
    prefix: arg.string().default('ansible.'),
    suffix: arg.string().default(''),
  },

  isAction: () => true,

  inspect: randomName,

  plan({ state, path, prefix, suffix }, name) {
    // BusyBox's `mktemp` takes no suffix. Both of these fail if the name is taken.
    const make = state === 'directory' ? sh`mkdir "$p"` : sh`true >"$p"`;
    const steps = [
      path
        ? sh`d=${operand(path)}`
        : sh`for d in "$TMPDIR" "$TEMP" "$TMP" /tmp /var/tmp .; do [ -d "$d" ] && [ -w "$d" ] && break; done`,
      sh`case $d in /*) ;; *) d=$PWD/$d ;; esac; p=$d/${prefix + name + suffix}; umask 077; set -C`,
      step(make, `cannot make a temporary ${state}`),
      record('path', sh`"$p"`),
      step(readStatus(sh`"$p"`), `cannot inspect the temporary ${state}`),
      record('status', sh`"$s"`),
    ];
    const change: Change = {
      summary: `make a temporary ${state}`,
      opaque: true,
      async apply(writer) {
        const records = await runSteps(writer, steps);
        return { path: posix.normalize(records.fields.get('path') ?? ''), ...pathFields(reportedStatus(records)) };
      },
    };
    return { result: {}, changes: [change] };
  },
});

const NAME_LENGTH = 8;

function randomName(): string {
  return randomInt(36 ** NAME_LENGTH)
    .toString(36)
    .padStart(NAME_LENGTH, '0');
}
