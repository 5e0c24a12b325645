import type { Marker } from './frames.js';

/**
 * What a new shell is sent first: the functions that requests call. `docs/wire-protocol.md` explains them.
 * Descriptor 7 keeps the channel's input and 8 its output; commands get neither.
 */
export function prelude({ format }: Marker, token: string): string {
  return String.raw`{
exec 7<&0 8>&1
[ -r "$PWD" ] || cd 2>/dev/null || cd /
conn3x_token=${token} conn3x_temporary= conn3x_setsid=$(command -v setsid)
trap '[ -z "$conn3x_temporary" ] || eval "rm -rf -- $conn3x_temporary"' EXIT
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
conn3x_status() {
  conn3x_cause=exit conn3x_code=
  while read -r conn3x_line; do
    [ -z "$conn3x_code" ] || conn3x_cause=signal
    conn3x_code=$conn3x_line
  done
  conn3x_say "$conn3x_cause $conn3x_code"
}
conn3x_isolate() {
  {
    { { conn3x_command; echo $?; } 2>&1 | conn3x_status >&4; } 5>&1 2>/dev/null | LC_ALL=C cat >&2 2>/dev/null 4>&-
  } 4>&1 | LC_ALL=C cat 2>/dev/null
  conn3x_end
}
conn3x_say ready >&2; conn3x_say "ready $$"
}
`;
}
