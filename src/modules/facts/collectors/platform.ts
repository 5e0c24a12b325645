import { sh } from '../../../host/script.js';
import type { Collector } from '../collector.js';
import type { Observations } from '../probe.js';
import { words } from '../text.js';
import { probePython, pythonIn } from './python.js';

const MACHINE_ID_FILES = ['/var/lib/dbus/machine-id', '/etc/machine-id'];

// The full name is what the host's first address resolves back to, which is how Python's getfqdn finds it.
// getent exits with 2 for a name or an address that does not resolve, and the host's own name then stands.
const UNAME_AND_NAMES = sh`uname=$(uname -snrvm) && printf '%s\n' "$uname" && {
  name=\${uname#* }; name=\${name%% *}
  if has getent; then { address=$(getent ahosts "$name") && getent hosts "\${address%% *}"; } || [ $? = 2 ]
  else printf 'address '; hostname -f || :; fi; }`;

export const platform: Collector = {
  name: 'platform',
  aliases: ['system', 'kernel', 'kernel_version', 'machine', 'python_version', 'architecture', 'machine_id'],
  minimal: true,
  probe: (options) => ({
    files: [...MACHINE_ID_FILES, '/proc/self/maps'],
    scripts: { uname: UNAME_AND_NAMES, python: probePython(options) },
  }),

  facts(seen) {
    const [uname = '', resolved = ''] = seen.output('uname').split('\n');
    const [, system, nodename = '', kernel, version, machine = ''] = /^(\S+) (\S+) (\S+) (.*) (\S+)$/.exec(uname) ?? [];
    const [, ...names] = words(resolved);
    const fqdn = names.find((name) => name.includes('.')) ?? names[0] ?? nodename;
    const bits = userspaceBits(seen);
    const isIntel = /^(x86_64|i[3-6]86)$/.test(machine);
    return {
      system,
      kernel,
      kernel_version: version,
      machine,
      python_version: pythonIn(seen)?.version,
      fqdn,
      hostname: nodename.split('.')[0],
      nodename,
      domain: fqdn.split('.').slice(1).join('.'),
      userspace_bits: bits,
      architecture: machine.replace(/^i[3-6]86$/, 'i386'),
      userspace_architecture: isIntel ? { 32: 'i386', 64: 'x86_64' }[bits] : undefined,
      machine_id: MACHINE_ID_FILES.flatMap((path) => seen.lines(path))[0],
    };
  },
};

/** Only a 32-bit process has its stack at an address of eight hexadecimal digits. */
function userspaceBits(seen: Observations): '32' | '64' {
  return /^[\da-f]{8}-.*\[stack\]$/m.test(seen.text('/proc/self/maps') ?? '') ? '32' : '64';
}
