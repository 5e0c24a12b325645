import { sh, type Script } from '../script.js';

const MOST_LINKS_IN_A_ROW = 40;

/**
 * Prints where the link `$p` leads in the end, or nothing if a folder on the way is missing. A link that leads
 * nowhere is followed step by step, since BusyBox would take its text as relative to the working directory.
 */
export const PRINT_REAL_PATH: Script = sh`r=$p hops=0
while [ ! -e "$r" ] && [ -L "$r" ] && [ $((hops += 1)) -le ${MOST_LINKS_IN_A_ROW} ]; do
text=$(readlink "$r"); case $text in /*) r=$text ;; *) case $r in */*) r=\${r%/*}/$text ;; *) r=./$text ;; esac ;; esac
done
[ $hops -gt ${MOST_LINKS_IN_A_ROW} ] || readlink -fn "$r"`;
