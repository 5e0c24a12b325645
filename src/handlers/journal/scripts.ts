import { BOOT_MARK } from '../../host/boot-mark.js';
import { shellIsAlive } from '../../host/liveness.js';
import { lines, Script, sh } from '../../host/script.js';

/** What a state folder holds for one inventory host. */
export interface Listing {
  readonly folder: string;
  readonly boot: string;
  /** The runs that still have a shell on the machine. */
  readonly liveRuns: ReadonlySet<string>;
  /** Each file's text, by name. One that is empty or cannot be read has none. */
  readonly files: ReadonlyMap<string, string>;
}

const ENTER_FOLDER = sh`
  cd -P "$folder" 2>/dev/null && [ -O . ] || { echo "$folder is not a folder that this user owns" >&2; exit 1; }
  case $(ls -ld .) in d????w* | d???????w*) echo "other users can write to $folder" >&2; exit 1 ;; esac`;

export function listingScript(configured: string | undefined, prefix: string): Script {
  return sh`
    ${chooseFolder(configured)}
    printf '%s\0' "$folder"; ${BOOT_MARK}; printf '\0'
    [ -e "$folder" ] || [ -L "$folder" ] || {
      above=$folder; until [ -e "$above/" ] || [ -z "$above" ]; do above=\${above%/*}; done
      [ -x "$above/" ] || { echo "this user cannot look into $above" >&2; exit 1; }
      exit 0
    }
    ${ENTER_FOLDER}
    seen=
    for file in ${prefix}.debt.*; do
      [ -e "$file" ] || continue
      run=\${file#*.debt.}; run=\${run%%.*}
      case $run in "$seen" | *[!0-9a-f]*) continue ;; esac
      seen=$run
      if ${shellIsAlive(new Script('"$run"'))}; then printf '%s ' "$run"; fi
    done
    printf '\0'
    set --
    for file in ${prefix}.*; do
      if [ -f "$file" ] && [ -r "$file" ] && [ -s "$file" ]; then set -- "$@" "$file"
      elif [ -e "$file" ]; then printf '%s:\n' "$file"; fi
    done
    [ $# = 0 ] || grep -as '' /dev/null "$@"
    exit 0`;
}

export function parseListing(output: string): Listing {
  const [folder = '', boot = '', runs, ...rest] = output.split('\0');
  const files = new Map<string, string>();
  for (const line of rest.join('\0').split('\n')) {
    const [, name, text = ''] = /^([^:]+):(.*)$/s.exec(line) ?? [];
    if (name !== undefined) files.set(name, files.has(name) ? `${files.get(name)}\n${text}` : text);
  }
  return { folder, boot: boot.trim(), liveRuns: new Set(runs?.split(' ')), files };
}

export interface Update {
  /** Text by file name. */
  readonly write: ReadonlyMap<string, string>;
  readonly remove: readonly string[];
}

/** Each record is synced and then renamed, so that it is whole or absent. Nothing is removed until all are in place. */
export function updateScript(folder: string, { write, remove }: Update, draftOf: (file: string) => string): Script {
  const names = [...write.keys()];
  const drafts = names.map(draftOf);
  const writing = sh`
    umask 077
    [ -d "$folder" ] || { mkdir -p "$folder" && sync "$folder/.."; } || exit 1
    ${ENTER_FOLDER}
    trap 'rm -f -- "$@"' EXIT; set -- ${drafts}
    ${lines(Array.from(write, ([name, text]) => sh`printf '%s\n' ${text} >${draftOf(name)} || exit 1`))}
    sync "$@" || exit 1
    ${lines(names.map((name) => sh`mv -f ${draftOf(name)} ${name} || exit 1`))}
    trap - EXIT
    sync . || exit 1`;
  return lines([
    sh`folder=${folder}`,
    ...(names.length > 0 ? [writing] : []),
    ...(remove.length > 0 ? [sh`cd -P "$folder" && rm -rf -- ${remove}`] : []),
  ]);
}

function chooseFolder(configured: string | undefined): Script {
  if (configured === undefined) {
    return sh`if [ "$(id -u)" = 0 ]; then folder=/var/lib/conn3x; else folder=$HOME/.local/state/conn3x; fi`;
  }
  return configured.startsWith('~/') ? sh`folder=$HOME${configured.slice(1)}` : sh`folder=${configured}`;
}
