import { randomBytes } from 'node:crypto';
import { Script, sh } from './script.js';

// Every shell of a run carries the run's token as an argument, and outlives the commands that it starts. So the
// process list tells whether the run is still at work on a machine, whatever has become of process ids.

export function newShellToken(): string {
  return randomBytes(12).toString('hex');
}

/** The command line of a persistent shell. */
export function shellWords(token: string): string[] {
  return ['/bin/sh', '-s', `conn3x-${token}`];
}

/** A word that expands to the token of the shell that runs it: hexadecimal digits. */
export const SHELL_TOKEN = new Script('"$conn3x_token"');

/** Succeeds while a shell with that token, or a command that it started and that has not ended, is alive. */
export function shellIsAlive(token: Script): Script {
  // The brackets keep grep from finding itself. Anyone can put the token in a command line, hence the owner's test.
  return sh`(
    wanted=${token}
    [ -n "$wanted" ] || exit 1
    if [ -r /proc/self/cmdline ]; then
      for found in $(grep -ls -e "[c]onn3x-$wanted" /proc/[0-9]*/cmdline); do [ -O "\${found%/*}" ] && exit 0; done
      exit 1
    fi
    ps -ww -U "$(id -u)" -o args= | grep -q -e "[c]onn3x-$wanted"
  )`;
}
