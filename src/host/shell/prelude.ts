import type { Script } from '../script.js';
import type { Marker } from './frames.js';

export interface ShellOptions {
  readonly token: string;
  /** How long the shell may take to answer. */
  readonly seconds: number;
  /** Paths, with wildcards, that made the shell what it is. Once one has changed, a new shell must take over. */
  readonly origins?: Script | undefined;
}

const LAST_NUMBER = '${1##*[!0-9]}';

/**
 * What a new shell is sent first: the functions that requests call. `docs/wire-protocol.md` explains them.
 * Descriptor 7 keeps the channel's input and 8 its output, 6 and 9 lead to the server, and 3 keeps the time of the
 * start. Commands get none of them.
 */
export function prelude({ format }: Marker, { token, origins }: ShellOptions): string {
  return String.raw`{
exec 7<&0 8>&1
[ -r "$PWD" ] || cd 2>/dev/null || cd /
conn3x_token=${token} conn3x_temporary= conn3x_uploads= conn3x_server= conn3x_setsid=$(command -v setsid)
conn3x_tmout=$TMOUT
unset TMOUT
conn3x_as_user() { [ -z "$conn3x_tmout" ] || export TMOUT="$conn3x_tmout"; }
conn3x_stop() {
  exec 6>&-
  [ -z "$conn3x_server" ] || { while read -r conn3x_line <&9; do :; done; wait "$conn3x_server"; } 2>/dev/null
  exec 9<&-
  conn3x_server=
}
trap 'conn3x_stop; [ -z "$conn3x_temporary$conn3x_uploads" ] || eval "rm -rf -- $conn3x_temporary $conn3x_uploads"' EXIT
trap exit HUP PIPE TERM
conn3x_say() { printf '${format}%s\n' "$1"; }
conn3x_end() { conn3x_say end >&2; conn3x_say "end $1"; }
conn3x_feed() {
  trap '' PIPE
  while conn3x_say more >&8 && read -r conn3x_size <&7; do
    [ "$conn3x_size" = 0 ] && return
    head -c "$conn3x_size" <&7 || break
  done
  kill 0
}
conn3x_drain() { cat >/dev/null; return "$1"; }
conn3x_report() { conn3x_command; echo $?; }
conn3x_status() {
  case $1 in
    *[!0-9]*) conn3x_say "signal ${LAST_NUMBER}" ;;
    *) conn3x_say "exit $1" ;;
  esac
}
conn3x_watch() { conn3x_status "$(conn3x_report 2>&1)"; }
[ -z "$BASH_VERSION" ] || conn3x_watch() { conn3x_report 2>&1 | { read -r -d '' conn3x_said; conn3x_status "$conn3x_said"; }; }
conn3x_isolate() {
  { conn3x_watch 5>&1 >&4 2>/dev/null | LC_ALL=C cat >&2 2>/dev/null 4>&-; } 4>&1 | LC_ALL=C cat 2>/dev/null
  conn3x_end
}
conn3x_leave() {
  eval "set -- $conn3x_temporary"
  for conn3x_path do [ ! -e "$conn3x_path" ] || return 0; done
  conn3x_say leaving
  exit
}
${origins === undefined ? '' : renewal(origins)}
conn3x_say ready >&2; conn3x_say "ready $$"
}
`;
}

/** A file of `/proc` bears the time at which it was first opened, for as long as it stays open. */
function renewal(origins: Script): string {
  return `[ ! -r /proc/$$/stat ] || exec 3</proc/$$/stat
conn3x_check() {
  [ -e /proc/$$/stat ] || return
  for conn3x_origin in ${origins.text}; do
    [ ! -e "$conn3x_origin" ] || [ /proc/$$/stat -nt "$conn3x_origin" ] || conn3x_leave
  done
}`;
}
