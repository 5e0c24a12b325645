import { gzipSync } from 'node:zlib';
import type { Files } from '../../host/payload/payload.js';
import { sh, type Script } from '../../host/script.js';
import { toJson } from '../../values/json.js';
import { dict, type Dict } from '../../values/value.js';
import type { CallingTask } from '../module.js';
import { RunMemory } from '../run-memory.js';
import { makeScratchFolder } from '../shell-paths.js';
import { remoteTmp } from '../target-variable.js';
import type { Bundle } from './bundle.js';
import { pythonOf } from './interpreter.js';
import type { Launcher } from './launcher.js';
import { RUNNER_FILE } from './python-runner.js';

// `-c` puts the working folder first on the path, where a stray file could stand in for a module of Python's own.
const UNPACK = `import sys
sys.path[:] = [entry for entry in sys.path if entry]
if sys.version_info[0] < 3:
    sys.exit('modules need Python 3, and %s is Python 2' % sys.executable)
import io, os, zlib
archive = io.BytesIO(zlib.decompress(sys.stdin.buffer.read(), 31))
for line in archive:
    size, name = line[:-1].split(b' ', 1)
    path = os.path.join(os.fsencode(sys.argv[1]), name)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, 'wb') as file:
        file.write(archive.read(int(size)))
`;

const archives = new RunMemory<Buffer>();

/** Runs a module that is built on `AnsibleModule`: in a fork of the shell's Python, or else in a new one. */
export function pythonLauncher(bundle: Bundle, args: Dict, task: CallingTask): Launcher {
  const interpreter = pythonOf(task);
  const python = (words: Script): Script => sh`${interpreter.find}; exec ${interpreter.words} ${words}`;
  const runner = sh`"$conn3x_files"/${RUNNER_FILE}`;
  const stdin = toJson(dict({ ANSIBLE_MODULE_ARGS: args }));
  return {
    interpreter,
    script: python(sh`${runner} ${bundle.importName}`),
    stdin,
    server: { start: python(runner), line: `${bundle.importName} ${stdin}` },
    payload: {
      files: bundle.files,
      makeFolder: makeScratchFolder(remoteTmp(task)),
      unpack: (files) => ({
        script: python(sh`-S -c ${UNPACK} "$conn3x_files"`),
        stdin: archives.recall(task.settings, [bundle.key, ...files.keys()].join('\0'), () => archiveOf(files)),
      }),
    },
  };
}

function archiveOf(files: Files): Buffer {
  const parts = [...files].flatMap(([path, content]) => [Buffer.from(`${content.length} ${path}\n`), content]);
  return gzipSync(Buffer.concat(parts));
}
