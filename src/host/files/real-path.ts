import { sh, type Script } from '../script.js';

const MOST_SYMLINKS_IN_A_ROW = 40;

/** Replaces the symlink `$r` by its target, or ends the script. Past the kernel's limit, it runs `onLoop`. */
export function followSymlink(onLoop: Script): Script {
  return sh`[ $((hops += 1)) -le ${MOST_SYMLINKS_IN_A_ROW} ] || { ${onLoop}; }
text=$(readlink "$r") || exit; case $text in (/*) r=$text ;; (*) case $r in (*/*) r=\${r%/*}/$text ;; (*) r=./$text ;; esac ;; esac`;
}

/**
 * Prints where `$p` leads in the end, or nothing if a directory on the way is missing. `readlink -f` would
 * not do: older macOS lacks it, and BusyBox and BSD differ from coreutils on a symlink that leads nowhere.
 * Inside `$(…)`, the bash of macOS needs both parentheses around a pattern.
 */
export const PRINT_REAL_PATH: Script = sh` (case $p in (/*) r=$p ;; (*) r=./$p ;; esac; hops=0
while [ -L "$r" ]; do ${followSymlink(sh`exit 0`)}; r=\${r%/}; done
case $r in ('' | */. | */..) ! cd -P "$r/" 2>/dev/null || printf %s "$PWD" ;;
(*) ! cd -P "\${r%/*}/" 2>/dev/null || printf %s "\${PWD%/}/\${r##*/}" ;; esac) || exit`;
