import { posix } from 'node:path';
import { lines, sh, type Script } from '../script.js';
import { accountLookups, isAccountNumber, recordGid, recordUid } from './account-ids.js';
import type { InspectOptions, WantedAttributes } from './inspect-options.js';
import { operand } from './paths.js';
import { PRINT_REAL_PATH } from './real-path.js';
import { NOTHING, record, recordContent, recordOutput } from './records.js';
import { STATUS_FORMAT } from './status.js';

export const SELINUX_IS_ON: Script = sh`[ -e /sys/fs/selinux/enforce ]`;

/** How to look at paths. Those whose options differ only in what `lookingAt` passes have the same one. */
export interface Method {
  readonly stat: readonly string[];
  /** Defines the shell function `look`, which prints the records of one path. It runs `stat` unless `$s` has the answer. */
  readonly definition: Script;
}

export function lookingAt(path: string, { orInside = '', content }: InspectOptions): Script {
  return sh`look ${operand(path)} ${operand(posix.dirname(path))} ${orInside} ${typeof content === 'number' ? content : ''}`;
}

export function methodFor(options: InspectOptions): Method {
  const { follow = false, wanted = {}, orInside } = options;
  const stat = follow ? ['stat', '-L'] : ['stat'];
  const link = follow ? recordOutput('real', PRINT_REAL_PATH) : recordOutput('target', sh`readlink -n "$p"`);
  const definition = sh`look() { p=$1 d=$2 f=
${orInside === undefined ? NOTHING : sh`if [ -d "$p" ]; then d=$p p=$p/$3 s=; ${record('inside')}; fi`}
[ -r "$p" ] && f=r; [ -w "$p" ] && f=\${f}w; [ -x "$p" ] && f=\${f}x; [ -d "$p" ] && f=\${f}d; [ -d "$d" ] && f=\${f}p
if [ -L "$p" ]; then f=\${f}l; [ -e "$p" ] || f=\${f}n; ${link}; fi
if ${SELINUX_IS_ON}; then f=\${f}s; ${selinuxContexts(stat, wanted)}; fi
${options.forecast ? forecasting(wanted) : NOTHING}
[ -e "$p" ] || [ -L "$p" ] || [ ! -d "$d" ] || [ ! -x "$d" ] || { ${record('is', sh`"$f"`)}; return 0; }
[ -n "$s" ] || s=$(${stat} -c ${STATUS_FORMAT} "$p" 2>&1) || { [ $? = 1 ] || { echo "$s" >&2; return 1; }; ${recordWithFindings('error')}; return 0; }
${recordWithFindings('status')}
${wantedLookups(wanted)}
[ -f "$p" ] && [ -r "$p" ] ${follow ? NOTHING : sh`&& [ ! -L "$p" ]`} || return 0
${reading(options)}
}`;
  return { stat, definition };
}

/** Each `printf` may cost a packet, so one prints both what the shell's tests found and what `stat` said. */
function recordWithFindings(key: string): Script {
  return sh`printf 'is=%s\0%s=%s\0' "$f" ${key} "$s"`;
}

function forecasting({ owner, group }: WantedAttributes): Script {
  if (!owner && !group) return NOTHING;
  return sh`if [ ! -e "$p" ] && [ ! -L "$p" ]; then ${recordOutput('own', sh`id -u; id -g`)}
${lines(accountLookups(owner, group))}
fi`;
}

function selinuxContexts(stat: readonly string[], { seuser, serole, setype, selevel }: WantedAttributes): Script {
  const context = recordOutput('context', sh`${stat} -c %C "$p" 2>/dev/null`);
  if (![seuser, serole, setype, selevel].includes('_default')) return context;
  return sh`${context}; ${recordOutput('default', sh`matchpathcon -n "$p" 2>/dev/null`)}`;
}

/** Two names may share a number, so a name that differs from the file's is not yet a difference. */
function wantedLookups({ owner, group, attributes }: WantedAttributes): Script {
  return lines([
    owner && !isAccountNumber(owner) ? sh`case $s in *:${owner}:*) ;; *) ${recordUid(owner)} ;; esac` : NOTHING,
    group && !isAccountNumber(group) ? sh`case $s in *:${group}) ;; *) ${recordGid(group)} ;; esac` : NOTHING,
    attributes === undefined ? NOTHING : recordOutput('flags', sh`lsattr -d "$p" 2>/dev/null`),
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
  const program = `${checksum === true ? 'sha1' : checksum}sum`;
  return lines([
    content === false ? NOTHING : sh`if [ "\${s%%:*}" -le "$4" ]; then ${RECORD_CONTENT}; fi`,
    checksum === false ? NOTHING : recordOutput('checksum', sh`${program} <"$p" || return`),
  ]);
}
