import { quote, Script, sh } from '../host/script.js';

// A name that starts with a digit, as in awk's `$1`, is in no environment that a shell passes on.
export const VARIABLE = /(\$[A-Za-z_]\w*|\$\{[A-Za-z_]\w*\})/;
export const HOME = /^~(?:[A-Za-z_][\w.-]*)?(?=\/|$)/;

/** Prints a variable of the environment as a line, and fails if there is none. Not every BusyBox has `printenv`. */
export function printVariable(name: string): Script {
  if (!/^[A-Za-z_]\w*$/.test(name)) return sh`false`;
  const word = new Script(name);
  return sh`if command -v printenv >/dev/null; then printenv ${word}
    else [ "\${${word}+set}" ] && printf '%s\n' "\${${word}}"; fi`;
}

/** A path as one word of a script, in which only a leading `~` is expanded. */
export function withHome(path: string): Script {
  const [home] = HOME.exec(path) ?? [];
  if (home === undefined) return sh`${path}`;
  return new Script(path === home ? home : `${home}/${quote(path.slice(home.length + 1))}`);
}

/** A folder from the settings as one word of a script, in which `$NAME` is expanded too. */
export function configuredFolder(path: string): Script {
  const [first = '', ...rest] = path.split(VARIABLE);
  const pieces = rest.map((piece, index) => (index % 2 === 0 ? `"${piece}"` : quote(piece)));
  return new Script(withHome(first).text + pieces.join(''));
}

/**
 * Makes a new folder that is closed to other users, and prints its path. `parent` is tried before the system's own
 * place, because hardened hosts run no program from `/tmp`; but a service account often has no home to write to.
 */
export function makeScratchFolder(parent: string): Script {
  const folder = configuredFolder(parent);
  return sh`(
    umask 077
    { { [ -d ${folder} ] || mkdir -p -- ${folder}; } && cd -- ${folder} && mktemp -d "$PWD/conn3x.XXXXXXXXXX"; } 2>/dev/null ||
      mktemp -d "\${TMPDIR:-/tmp}/conn3x.XXXXXXXXXX"
  )`;
}
