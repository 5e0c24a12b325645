import { type Script, sh } from '../../../host/script.js';
import type { Collector, GatherOptions } from '../collector.js';
import type { Observations } from '../probe.js';
import { count } from '../text.js';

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
    const found = pythonIn(seen);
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
export function probePython({ python: interpreter }: GatherOptions): Script {
  if (!interpreter) return sh`:`;
  // A host needs no Python, so one that discovery finds but that does not start, such as a shim of pyenv, counts as none.
  const broken = interpreter.isNamed ? sh`{ echo "$word -V ended with exit code $?" >&2; exit 1; }` : sh`:`;
  // `find` may end the subshell. Other words may come first, as in `/usr/bin/env python3`.
  return sh`(${interpreter.find}
    for word in ${interpreter.words}; do case $word in env | */env | *=* | -*) ;; *) command -v "$word" || exit 0; break ;; esac; done
    ${interpreter.words} -V 2>&1 || ${broken}) || [ $? != 1 ]`;
}

export function pythonIn(seen: Observations): Python | undefined {
  const output = seen.output('python');
  const [, executable, version] = /^(.+)\nPython (\S+)/m.exec(output) ?? [];
  return executable && version ? { executable, version, isPyPy: output.includes('[PyPy') } : undefined;
}
