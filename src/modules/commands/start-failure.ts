import type { HostReader, CommandResult } from '../../host/access.js';
import { quote, sh } from '../../host/script.js';
import type { Fields } from '../../values/value.js';
import { expandOnHost } from '../host-paths.js';
import { idleResult, type Program } from './program-result.js';

// Ansible reports a program that could not be started with the system's error number, and as unchanged.
const ENOENT = 2;
const EACCES = 13;
const NO_FOLDER = 125;

/** The shell's codes for a folder or a program that it cannot use. A program may end with them too. */
export function mayNotHaveStarted({ code, stdout, stderr }: CommandResult): boolean {
  return code >= NO_FOLDER && code <= 127 && stdout.length === 0 && stderr.length > 0;
}

/** The result of a program that cannot be started, or `undefined` if it can. */
export async function startFailure(
  program: Program,
  cwd: string | undefined,
  reader: HostReader,
): Promise<Fields | undefined> {
  const [written = ''] = program.words;
  const name = program.command === program.words ? written : await expandOnHost(written, reader);
  const { code } = await reader.query(
    sh`
      name=${name} why=${ENOENT}
      try() { [ -f "$1" ] && [ -x "$1" ] && exit 0; [ ! -e "$1" ] || why=${EACCES}; }
      case $name in
        */*) try "$name" ;;
        *) set -f; IFS=:; for folder in $PATH; do try "\${folder:-.}/$name"; done ;;
      esac
      exit "$why"`,
    { cwd },
  );
  if (code === 0) return undefined;
  if (code === NO_FOLDER) return folderFailure(program, cwd);
  return {
    changed: false,
    failed: true,
    cmd: program.words.map(quote).join(' '),
    rc: BigInt(code),
    stdout: '',
    stderr: '',
    msg: `Error executing command: ${code === ENOENT ? 'No such file or directory' : 'Permission denied'}: '${name}'`,
  };
}

export function folderFailure({ shown }: Program, folder: string | undefined): Fields {
  const msg = `Unable to change directory before execution: ${folder}`;
  return { ...idleResult(shown), changed: false, failed: true, rc: null, msg };
}
