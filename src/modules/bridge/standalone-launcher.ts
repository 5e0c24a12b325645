import { basename } from 'node:path';
import type { Payload } from '../../host/payload/payload.js';
import { quote, sh, type Script } from '../../host/script.js';
import { toJson } from '../../values/json.js';
import { toText } from '../../values/print.js';
import type { Dict } from '../../values/value.js';
import type { CallingTask } from '../module.js';
import { makeScratchFolder } from '../shell-paths.js';
import { remoteTmp } from '../target-variable.js';
import { interpreterOf } from './interpreter.js';
import type { Launcher } from './launcher.js';
import { JSON_MARK, type ModuleFile } from './module-file.js';

/** Runs a module that needs nothing of Ansible: a binary, or a script in any language. */
export function standaloneLauncher(name: string, module: ModuleFile, args: Dict, task: CallingTask): Launcher {
  const { convention, content } = module;
  const interpreter = convention === 'binary' ? undefined : interpreterOf(content, name, task);
  const path = `standalone-${basename(module.path)}`;
  const isEmbedded = convention === 'embedded-json';
  const program = sh`${interpreter?.words ?? sh``} ${isEmbedded ? sh`` : sh`"$conn3x_files"/${path}`}`;
  return {
    interpreter,
    payload: payloadOf(path, isEmbedded ? Buffer.alloc(0) : content, task),
    script: sh`${interpreter?.find ?? sh`:`}; ${withInputAsFile(program)}`,
    stdin: inputOf(module, args),
  };
}

function inputOf({ convention, content }: ModuleFile, args: Dict): string {
  if (convention === 'embedded-json') return content.toString().replaceAll(JSON_MARK, () => toJson(args));
  if (convention !== 'key-value-file') return toJson(args);
  return Array.from(args, ([key, value]) => `${toText(key)}=${quote(toText(value))} `).join('');
}

/**
 * The arguments must not reach a disk, and a module may read its file more than once. `/dev/shm` is memory. Where a
 * host lacks it, the file is the pipe itself.
 */
function withInputAsFile(program: Script): Script {
  return sh`
    conn3x_input=$(mktemp /dev/shm/conn3x.XXXXXXXXXX 2>/dev/null) || exec ${program} /dev/stdin
    trap 'rm -f "$conn3x_input"' EXIT
    cat >"$conn3x_input" && ${program} "$conn3x_input"`;
}

function payloadOf(path: string, content: Buffer, task: CallingTask): Payload {
  const script = sh`cat >"$conn3x_files"/${path} && chmod u+x "$conn3x_files"/${path}`;
  return {
    files: new Map([[path, content]]),
    makeFolder: makeScratchFolder(remoteTmp(task)),
    unpack: () => ({ script, stdin: content }),
  };
}
