import { type Script, sh } from '../../../host/script.js';
import type { Collector, GatherOptions } from '../collector.js';
import type { Observations } from '../probe.js';
import { count } from '../text.js';

/** The interpreters that Ansible looks for, in its order. */
const CANDIDATES = [...[14, 13, 12, 11, 10, 9].map((minor) => `python3.${minor}`), '/usr/bin/python3', 'python3'];
const RELEASE_LEVELS: Readonly<Record<string, string>> = { a: 'alpha', b: 'beta', rc: 'candidate' };

interface Python {
  readonly executable: string;
  readonly version: string;
  readonly isPyPy: boolean;
}

export const python: Collector = {
  name: 'python',
  minimal: true,
  probe: (options) => ({ scripts: { python: probePython(options) } }),

  facts(seen) {
    const found = pythonOf(seen);
    if (!found) return {};
    const parts = /^(\d+)\.(\d+)\.(\d+)(?:(a|b|rc)(\d+))?/.exec(found.version) ?? [];
    const [major, minor, micro, serial] = [count(parts[1]), count(parts[2]), count(parts[3]), count(parts[5])];
    const releaselevel = RELEASE_LEVELS[parts[4] ?? ''] ?? 'final';
    return {
      python: {
        version: { major, minor, micro, releaselevel, serial },
        version_info: [major, minor, micro, releaselevel, serial],
        executable: found.executable,
        has_sslcontext: true,
        type: found.isPyPy ? 'pypy' : 'cpython',
      },
    };
  },
};

/** `python -V` answers before the interpreter is set up, so it costs no more than any small program. */
export function probePython({ interpreter }: GatherOptions): Script {
  // An interpreter may be named with words before it, as in `/usr/bin/env python3`.
  const candidates = interpreter === undefined ? CANDIDATES : interpreter.replace(/^\S*\benv\s+/, '');
  return sh`for python in ${candidates}; do command -v "$python" && { "$python" -V 2>&1 && break; }; done`;
}

export function pythonOf(seen: Observations): Python | undefined {
  const output = seen.output('python');
  const [, executable, version] = /^(.+)\nPython (\S+)/m.exec(output) ?? [];
  return executable && version ? { executable, version, isPyPy: output.includes('[PyPy') } : undefined;
}
