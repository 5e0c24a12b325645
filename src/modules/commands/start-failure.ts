import type { HostReader, CommandResult } from '../../host/access.js';
import { quote, sh } from '../../host/script.js';
import { expandOnHost } from '../host-paths.js';
import { NothingChanged } from '../module.js';
import { idleResult, type Program } from './program-result.js';

// Ansible reports a program that could not be started with the system's error number, and as unchanged.
const ENOENT = 2;
const EACCES = 13;
const NO_DIRECTORY = 125;

/** The shell's codes for a folder or a program that it cannot use. A program may end with them too. */
export function mayNotHaveStarted({ code, stdout, stderr }: CommandResult): boolean {
  return code >= NO_DIRECTORY && code <= 127 && stdout.length === 0 && stderr.length > 0;
}

/** Why a program cannot be started, or `undefined` if it can. */
export async function startFailure(
  program: Program,
  cwd: string | undefined,
  reader: HostReader,
): Promise<NothingChanged | undefined> {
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
  if (code === NO_DIRECTORY) return directoryFailure(program, cwd);
  const reason = code === ENOENT ? 'No such file or directory' : 'Permission denied';
  const fields = { cmd: program.words.map(quote).join(' '), rc: BigInt(code), stdout: '', stderr: '' };
  return new NothingChanged(`Error executing command: ${reason}: '${name}'`, fields);
}

export function directoryFailure({ shown }: Program, directory: string | undefined): NothingChanged {
  const fields = { ...idleResult(shown), rc: null };
  return new NothingChanged(`Unable to change directory before execution: ${directory}`, fields);
}
