import { BOOT_MARK } from '../../host/boot-mark.js';
import { shellIsAlive } from '../../host/liveness.js';
import { lines, Script, sh } from '../../host/script.js';

/** What a state folder holds. */
export interface Listing {
  readonly folder: string;
  /** This user could keep a record there. */
  readonly isWritable: boolean;
  readonly boot: string;
  /** The other runs that still have a shell on the machine. */
  readonly liveRuns: ReadonlySet<string>;
  /** Each file's text, by name. It is empty if the file cannot be read. */
  readonly files: ReadonlyMap<string, string>;
}

const RECORD_FILE = /^[\da-f]{16}\.\w+\.[^:]+$/;

const ENTER_FOLDER = sh`cd -P "$folder" 2>/dev/null && [ -O . ] || { echo "$folder is not a directory that this user owns" >&2; exit 1; }`;
const REFUSE_IF_OPEN = sh`case $(ls -ld .) in d????w* | d???????w*) echo "other users can write to $folder" >&2; exit 1 ;; esac`;

/** Every play runs this on every host, so where nothing is recorded it starts no program but `id`. */
export function listingScript(configured: string | undefined, ownRun: string): Script {
  return sh`
    ${chooseFolder(configured)}
    printf '%s\0' "$folder"
    [ -e "$folder" ] || [ -L "$folder" ] || {
      above=$folder; until [ -e "$above/" ] || [ -z "$above" ]; do above=\${above%/*}; done
      [ -x "$above/" ] || { echo "this user cannot look into $above" >&2; exit 1; }
      [ -w "$above/" ] || exit 0
      ${configured === undefined ? SPARE_EMPTY_HOME : sh`:`}
      printf w; exit 0
    }
    ${ENTER_FOLDER}
    [ ! -w . ] || printf w
    set -- *.*.*
    [ -e "$1" ] || [ -L "$1" ] || exit 0
    ${REFUSE_IF_OPEN}
    printf '\0'; ${BOOT_MARK}; printf '\0'
    seen=${ownRun}
    for file in *.debt.*; do
      run=\${file#*.debt.}; run=\${run%%.*}
      case $run in '' | *[!0-9a-f]*) continue ;; esac
      case " $seen " in *" $run "*) continue ;; esac
      seen="$seen $run"
      if ${shellIsAlive(new Script('"$run"'))}; then printf '%s ' "$run"; fi
    done
    printf '\0'; printf '%s/' "$@"; printf '\0'
    # grep would wait on a named pipe.
    for file; do [ -f "$file" ] || { set -- $(for file; do [ ! -f "$file" ] || echo "$file"; done); break; }; done
    grep -as -e '' -- /dev/null "$@"
    exit 0`;
}

// An empty home may be about to get a clone or a database, which would refuse one that holds anything.
const SPARE_EMPTY_HOME = sh`
  if [ "$above" = "$HOME" ]; then
    found=; for file in "$HOME"/* "$HOME"/.[!.]*; do [ ! -e "$file" ] || { found=1; break; }; done
    [ -n "$found" ] || exit 0
  fi`;

export function parseListing(output: string): Listing {
  const [folder = '', writable, boot = '', runs, names = '', ...rest] = output.split('\0');
  const files = new Map<string, string>(
    names.split('/').flatMap((name) => (RECORD_FILE.test(name) ? [[name, '']] : [])),
  );
  for (const line of rest.join('\0').split('\n')) {
    const [, name = '', text = ''] = /^([^:]+):(.*)$/s.exec(line) ?? [];
    if (files.has(name)) files.set(name, `${files.get(name)}${text}\n`);
  }
  return { folder, isWritable: writable === 'w', boot: boot.trim(), liveRuns: new Set(runs?.match(/\w+/g)), files };
}

export interface FileUpdate {
  /** Text by file name. */
  readonly write: ReadonlyMap<string, string>;
  readonly remove: readonly string[];
}

/** Each record is synced and then renamed, so that it is whole or absent. Nothing is removed until all are in place. */
export function updateScript(configured: string | undefined, run: string, { write, remove }: FileUpdate): Script {
  const names = [...write.keys()];
  const draftOf = (file: string): string => `.${run}.${file}`;
  const writing = sh`
    umask 077
    [ -d "$folder" ] || { mkdir -p "$folder" && sync "$folder/.."; } || exit 1
    ${ENTER_FOLDER}
    ${REFUSE_IF_OPEN}
    trap 'rm -f -- "$@"' EXIT; set -- ${names.map(draftOf)}
    ${lines(Array.from(write, ([name, text]) => sh`printf '%s\n' ${text} >${draftOf(name)} || exit 1`))}
    sync "$@" || exit 1
    ${lines(names.map((name) => sh`mv -f ${draftOf(name)} ${name} || exit 1`))}
    trap - EXIT
    sync . || exit 1`;
  return lines([
    chooseFolder(configured),
    ...(names.length > 0 ? [writing] : []),
    ...(remove.length > 0 ? [sh`[ ! -e "$folder" ] || { cd -P "$folder" && rm -rf -- ${remove}; }`] : []),
  ]);
}

function chooseFolder(configured: string | undefined): Script {
  if (configured === undefined) {
    return sh`if [ "$(id -u)" = 0 ]; then folder=/var/lib/conn3x; else folder=$HOME/.local/state/conn3x; fi`;
  }
  return configured.startsWith('~/') ? sh`folder=$HOME${configured.slice(1)}` : sh`folder=${configured}`;
}
