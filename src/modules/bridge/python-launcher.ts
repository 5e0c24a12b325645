import { gzipSync } from 'node:zlib';
import { succeeded } from '../../host/command-result.js';
import { sh, type Script } from '../../host/script.js';
import { toJson } from '../../values/json.js';
import { dict, type Dict } from '../../values/value.js';
import type { CallingTask } from '../module.js';
import { RunMemory } from '../run-memory.js';
import type { Bundle, Files } from './bundle.js';
import { pythonOf } from './interpreter.js';
import type { Launcher } from './launcher.js';

// `-c` puts the working folder first on the path, where a stray file could stand in for a module of Python's own.
const PROLOGUE = `import sys
sys.path[:] = [entry for entry in sys.path if entry]
if sys.version_info[0] < 3:
    sys.exit('modules need Python 3, and %s is Python 2' % sys.executable)
`;

const UNPACK = `${PROLOGUE}import json, os, zlib
for name, text in json.loads(zlib.decompress(sys.stdin.buffer.read(), 31).decode()).items():
    path = os.path.join(sys.argv[1], name)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, 'wb') as file:
        file.write(text.encode('latin1'))
`;

// The two globals let a module start itself again under another Python, as apt and dnf do to reach their bindings.
const RUN = `${PROLOGUE}import runpy
folder, name = sys.argv[1:]
del sys.argv[1:]
sys.path.insert(0, folder)
from ansible.module_utils import basic
basic._ANSIBLE_ARGS = sys.stdin.buffer.read()
basic._ANSIBLE_PROFILE = 'legacy'
runpy.run_module(name, {'_module_fqn': name, '_modlib_path': folder}, '__main__', True)
`;

const archives = new RunMemory<Buffer>();

/** Runs a module that is built on `AnsibleModule`, in a Python process of its own. */
export function pythonLauncher(name: string, bundle: Bundle, args: Dict, task: CallingTask): Launcher {
  const interpreter = pythonOf(task);
  const python = (code: string, ...words: string[]): Script =>
    sh`${interpreter.find}; exec ${interpreter.words} -c ${code} "$conn3x_files" ${words}`;
  return {
    interpreter,
    script: python(RUN, bundle.importName),
    stdin: toJson(dict({ ANSIBLE_MODULE_ARGS: args })),
    parcel: {
      files: bundle.files,
      async unpack(files, execute) {
        const key = [bundle.key, ...files.keys()].join('\0');
        const outcome = await execute(python(UNPACK), {
          stdin: archives.recall(task.settings, key, () => archiveOf(files)),
        });
        interpreter.require(outcome, name);
        succeeded(outcome, `sending the module '${name}'`);
      },
    },
  };
}

function archiveOf(files: Files): Buffer {
  const texts = Array.from(files, ([path, content]) => [path, content.toString('latin1')]);
  return gzipSync(JSON.stringify(Object.fromEntries(texts)));
}
