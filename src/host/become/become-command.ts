import { BecomeError } from '../errors.js';
import { shellWords } from '../liveness.js';
import { Script, sh } from '../script.js';
import type { Become } from '../login.js';
import { splitSetting } from '../words.js';

/** The random words of one attempt to become another user. */
export interface Markers {
  /** Printed by the login shell, so that a link that fails is not taken for a refusal. */
  readonly loggedIn: string;
  readonly prompt: string;
  readonly became: string;
  /** The other user's shell drops every line before this one. */
  readonly proceed: string;
}

/** Whether the program gets a terminal, and whether the password is typed there or sent to its input. */
export type Terminal = 'none' | 'unused' | 'for password';

/** The line that turns a login shell into a shell of the other user, on the same three streams. */
export function becomeLine(become: Become, token: string, markers: Markers, terminal: Terminal): string {
  const program = sh`${programWords(become, token, markers, terminal)}`;
  const start = terminal === 'none' ? sh`exec ${program}` : underTerminal(program, terminal);
  const enter = become.folder === undefined ? sh`` : sh`cd -- ${become.folder} || exit; `;
  return `${sh`echo ${markers.loggedIn}; ${enter}${start}`.text}\n`;
}

function programWords(become: Become, token: string, markers: Markers, terminal: Terminal): string[] {
  const { method, user, password } = become;
  if (user.startsWith('-')) throw new BecomeError(`"${user}" is not the name of a user`);
  const executable = splitSetting(become.executable, 'become_exe');
  const flags = splitSetting(become.flags ?? (method === 'sudo' ? '-H' : ''), 'become_flags');
  // Only sudo's prompt is unique. If a profile's output were taken for su's, the password must not run as a command.
  const guard =
    method === 'su'
      ? sh`until [ "$line" = ${markers.proceed} ]; do TMOUT= read -r line || exit; done; `
      : new Script('');
  const shell = ['/bin/sh', '-c', sh`echo ${markers.became}; ${guard}exec ${shellWords(token)}`.text];
  if (method === 'su') return [...executable, ...flags, user, '-c', sh`exec ${shell}`.text];
  if (method === 'doas') return [...executable, ...flags, ...(terminal === 'none' ? ['-n'] : []), '-u', user, ...shell];
  const asking = password === undefined ? [...flags, '-n'] : [...flags.flatMap(interactive), '-p', markers.prompt];
  return [...executable, ...asking, '-S', '-u', user, ...shell];
}

/** A flag of sudo without the `-n` that forbids it to ask. */
function interactive(flag: string): string[] {
  if (flag === '-n' || flag === '--non-interactive') return [];
  return [/^-[AbEHiknPSs]+$/.test(flag) ? flag.replaceAll('n', '') : flag];
}

/** `script` gives the program a controlling terminal, while its streams stay those of the channel. */
function underTerminal(program: Script, terminal: Terminal): Script {
  const typist = terminal === 'for password' ? sh`TMOUT= IFS= read -r line <&7 && printf '%s\n' "$line"` : sh`:`;
  const inner = sh`exec ${program} <&7 >&8 2>&9 7<&- 8>&- 9>&-`;
  // Opened for writing too, the pipe never ends; an old `script` would end with it.
  const script = sh`SHELL=/bin/sh script -q -c ${inner.text} /dev/null 0<>/proc/self/fd/0 >&2`;
  return sh`exec 7<&0 8>&1 9>&2; { ${typist}; } | ${script}; exit`;
}
