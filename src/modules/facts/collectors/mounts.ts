import { posix } from 'node:path';
import { sh } from '../../../host/script.js';
import type { Fields } from '../../../values/value.js';
import type { GatherOptions } from '../collector.js';
import type { Observations, Probe } from '../probe.js';
import { count, words } from '../text.js';
import { namesByDevice } from './devices.js';

const SIZES = '%s %S %b %a %c %d %n';

export function probeMounts({ timeoutSeconds }: GatherOptions): Probe {
  // A server that is down blocks whoever asks about its share, so shares are asked side by side, with a time limit.
  // As in Ansible, a mount that does not answer has no sizes. That `stat` cannot even answer for / is an error.
  const sizes = sh`set --; shares=
    [ ! -r /proc/self/mounts ] || while read -r device folder rest; do
      case $device in /* | \\* | *:/*) ;; *) continue; esac
      case $folder in *\\*) folder=$(printf '%s' "$folder" | sed 's/%/%%/g'); folder=$(printf "$folder"); esac
      case $device in
        /[!/]*) set -- "$@" "$folder" ;;
        *) timeout -s KILL ${timeoutSeconds} stat -f -c ${SIZES} "$folder" & shares="$shares $!"
      esac
    done </proc/self/mounts
    [ -z "$shares" ] || wait $shares
    [ $# = 0 ] || stat -f -c ${SIZES} "$@" || stat -f -c ${SIZES} / >/dev/null`;
  return {
    files: ['/proc/self/mounts', '/proc/self/mountinfo'],
    links: ['/dev/disk/by-uuid/*', '/dev/mapper/*'],
    scripts: { sizes },
  };
}

export function mountFacts(seen: Observations): Fields {
  const sizes = sizesByFolder(seen.output('sizes'));
  const uuids = namesByDevice(seen, 'uuid');
  const parts = seen
    .lines('/proc/self/mountinfo')
    .map(fieldsOf)
    .filter(([, , , root]) => root !== '/');
  const binds = new Set(parts.map(([, , , , folder]) => folder));
  const mounts = seen.lines('/proc/self/mounts').map(fieldsOf);
  return {
    mounts: mounts
      .filter(([device = '', , type]) => /^[/\\]|:\//.test(device) && type !== 'none')
      .map(([device = '', folder = '', type, options, dump, pass]) => ({
        mount: folder,
        device,
        fstype: type,
        options: binds.has(folder) ? `${options},bind` : options,
        dump: count(dump),
        passno: count(pass),
        ...sizes.get(folder),
        uuid: uuids.get(posix.basename(seen.links.get(device) ?? device))?.[0] ?? 'N/A',
      })),
  };
}

/** The kernel writes spaces and the like as octal escapes. */
function fieldsOf(line: string): string[] {
  const character = (_: string, octal: string): string => String.fromCodePoint(Number.parseInt(octal, 8));
  return words(line).map((field) => field.replaceAll(/\\([0-7]{3})/g, character));
}

function sizesByFolder(output: string): Map<string, Fields> {
  return new Map(
    [...output.matchAll(/^((?:\d+ ){6})(.*)$/gm)].map(([, numbers = '', folder = '']) => {
      const [blockSize, unit = 0n, blocks = 0n, freeBlocks = 0n, inodes = 0n, freeInodes = 0n] =
        words(numbers).map(count);
      const sizes = {
        size_total: unit * blocks,
        size_available: unit * freeBlocks,
        block_size: blockSize,
        block_total: blocks,
        block_available: freeBlocks,
        block_used: blocks - freeBlocks,
        inode_total: inodes,
        inode_available: freeInodes,
        inode_used: inodes - freeInodes,
      };
      return [folder, sizes];
    }),
  );
}
