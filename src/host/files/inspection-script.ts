import { posix } from 'node:path';
import { lines, sh, type Script } from '../script.js';
import { accountLookups, isAccountNumber, recordGid, recordUid } from './account-ids.js';
import { chooseChecksumProgram } from './checksum-program.js';
import type { InspectOptions, WantedAttributes } from './inspect-options.js';
import { operand } from './paths.js';
import { followSymlink, PRINT_REAL_PATH } from './real-path.js';
import { NOTHING, record, recordContent, recordOutput } from './records.js';
import { readStatus } from './status.js';

export const SELINUX_IS_ON: Script = sh`[ -e /sys/fs/selinux/enforce ]`;

/** How to inspect paths. Those whose options differ only in what `inspectionCall` passes have the same one. */
export interface InspectionScript {
  readonly stat: readonly string[];
  /** Defines the shell function `inspect`, which prints one path's records. It runs `stat` unless `$s` has the answer. */
  readonly definition: Script;
}

export function inspectionCall(path: string, { orInside = '', content }: InspectOptions): Script {
  return sh`inspect ${operand(path)} ${operand(posix.dirname(path))} ${orInside} ${typeof content === 'number' ? content : ''}`;
}

/** The shell's own tests decide whether a path exists, and add a letter to `$f` for each finding. */
export function inspectionScript(options: InspectOptions): InspectionScript {
  const { follow = false, wanted = {}, orInside } = options;
  const stat = follow ? ['stat', '-L'] : ['stat'];
  const link = follow ? recordOutput('real', PRINT_REAL_PATH) : recordOutput('target', sh`readlink -n "$p" || exit`);
  const exists = follow ? sh`[ -e "$p" ]` : sh`{ [ -e "$p" ] || [ -L "$p" ]; }`;
  const definition = sh`${DEFINE_NEAREST}
inspect() { p=$1 d=$2 f=
${orInside === undefined ? NOTHING : sh`if [ -d "$p" ]; then d=$p p=$p/$3 s=; ${record('inside')}; fi`}
[ -r "$p" ] && f=r; [ -w "$p" ] && f=\${f}w; [ -x "$p" ] && f=\${f}x; [ -d "$p" ] && f=\${f}d; [ -d "$d" ] && f=\${f}p
if [ -L "$p" ]; then f=\${f}l; [ -e "$p" ] || f=\${f}n; ${link}; fi
if ${SELINUX_IS_ON}; then f=\${f}s; ${selinuxContexts(stat, exists, options)}; fi
${options.forecast ? forecasting(wanted) : NOTHING}
if ! ${exists}; then ${explainAbsence(options)}; ${record('is', sh`"$f"`)}; return 0; fi
[ -n "$s" ] || ${readStatus(sh`"$p"`, stat)} || { ! ${exists}; return; }
${RECORD_STATUS}
${wantedLookups(wanted, follow)}
[ -f "$p" ] && [ -r "$p" ] ${follow ? NOTHING : sh`&& [ ! -L "$p" ]`} || return 0
${reading(options)}
}`;
  return { stat, definition };
}

/**
 * `nearest PATH` sets `$r` to the last thing on the way there that exists, and `$m` to the first that does not. It
 * fails on a loop of symlinks.
 */
const DEFINE_NEAREST = sh`nearest() { r=$1 m= hops=0
until [ -e "$r" ] || [ "$r" = . ]; do
if [ -L "$r" ]; then ${followSymlink(sh`return 1`)}
else m=$r; case $r in ?*/*) r=\${r%/*} ;; /*) r=/ ;; *) r=. ;; esac; fi
done; }`;

/** A mount whose server is gone fails every test, but its directory still lists it. */
function explainAbsence({ confirmAbsence }: InspectOptions): Script {
  return sh`${confirmAbsence ? sh`r=$p` : sh`if [ -L "$p" ]; then r=$p; else r=$d; fi`}
if ! nearest "$r"; then f=\${f}O
elif [ ! -d "$r" ] && [ -e "$r" ]; then f=\${f}F
elif [ ! -x "$r" ] && { [ -e "$r" ] || [ "$r" = . ]; }; then f=\${f}X
elif [ -n "$m" ]; then for r in "$m"*; do [ "$r" != "$m" ] || [ -e "$m" ] || [ -L "$m" ] || f=\${f}M; done; fi`;
}

/** Each `printf` may cost a packet, so one prints both what the shell's tests found and what `stat` said. */
const RECORD_STATUS = sh`printf 'is=%s\0status=%s\0' "$f" "$s"`;

function forecasting({ owner, group }: WantedAttributes): Script {
  if (!owner && !group) return NOTHING;
  return sh`if [ ! -e "$p" ] && [ ! -L "$p" ]; then ${recordOutput('own', sh`id -u; id -g`)}
${lines(accountLookups(owner, group))}
fi`;
}

function selinuxContexts(stat: readonly string[], exists: Script, { wanted = {}, follow }: InspectOptions): Script {
  const parts = [wanted.seuser, wanted.serole, wanted.setype, wanted.selevel].filter((part) => part !== undefined);
  if (parts.length === 0) return recordOutput('context', sh`${stat} -c %C "$p" 2>/dev/null`);
  const holder = follow ? sh`nearest "$p"` : sh`if [ -L "$p" ]; then r=$d; else nearest "$p"; fi`;
  return lines([
    recordOutput('context', sh`! ${exists} || ${stat} -c %C "$p" || exit`),
    recordOutput('filesystem', sh`! ${holder} || stat -f -c %t "$r" || exit`),
    ...(parts.includes('_default') ? [recordOutput('default', sh`matchpathcon -n "$p" || exit`)] : []),
  ]);
}

/** Two names may share a number, so a name that differs from the file's is not yet a difference. */
function wantedLookups({ owner, group, attributes }: WantedAttributes, follow: boolean): Script {
  const hasFlags = sh`{ [ -f "$p" ] || [ -d "$p" ]; } ${follow ? NOTHING : sh`&& [ ! -L "$p" ]`}`;
  // `lsattr` takes no symlink, and flags that are to be none need no file system that has any.
  const listFlags = sh`r=$p; [ ! -L "$p" ] || r=$(${PRINT_REAL_PATH}); lsattr -d "$r" || ${attributes ? 'exit' : ':'}`;
  return lines([
    owner && !isAccountNumber(owner) ? sh`case $s in *:${owner}:*) ;; *) ${recordUid(owner)} ;; esac` : NOTHING,
    group && !isAccountNumber(group) ? sh`case $s in *:${group}) ;; *) ${recordGid(group)} ;; esac` : NOTHING,
    attributes === undefined ? NOTHING : recordOutput('flags', sh`if ${hasFlags}; then ${listFlags}; fi`),
  ]);
}

/** The shell reads a byte at a time, which up to this size costs less than starting `cat`. */
const LARGEST_READ_BY_SHELL = 700;

/** The shell drops NUL, and `/proc` gives no true sizes. In both cases the lengths differ, and `cat` takes over. */
const RECORD_CONTENT = sh`n=\${s%%:*} c=
if [ "$n" -gt 0 ] && [ "$n" -le ${LARGEST_READ_BY_SHELL} ]; then
while IFS= read -r l; do c=$c$l${'\n'}; done <"$p"; c=$c$l
[ \${#c} != "$n" ] || { printf content=%s "$c"; return; }
fi
${recordContent(sh`cat <"$p"`)}; return`;

function reading({ content = false, checksum = false }: InspectOptions): Script {
  if (content === true) return RECORD_CONTENT;
  return lines([
    content === false ? NOTHING : sh`if [ "\${s%%:*}" -le "$4" ]; then ${RECORD_CONTENT}; fi`,
    checksum === false ? NOTHING : chooseChecksumProgram(checksum === true ? 'sha1' : checksum),
    checksum === false ? NOTHING : recordOutput('checksum', sh`$checksum <"$p" || return`),
  ]);
}
