import type { HostReader } from '../../../host/access.js';
import { operand, pathAndAncestors } from '../../../host/files/paths.js';
import { NOTHING, recordOutput } from '../../../host/files/records.js';
import { sh } from '../../../host/script.js';
import { queryRecords, recordAnswer, recordIf } from '../programs.js';
import { linesOf } from '../text-file.js';
import { unescaped } from './fstab.js';

export interface MountPoint {
  /** The directories that are missing on the way to it, outermost first. */
  readonly missing: readonly string[];
  readonly isMounted: boolean;
  /** What is mounted there is the task's `src`. */
  readonly holdsSource: boolean;
}

export async function inspectMountPoint(
  reader: HostReader,
  path: string,
  src: string | undefined,
): Promise<MountPoint> {
  const place = operand(path);
  const found = await queryRecords(reader, `looking at the mount point ${path}`, [
    recordOutput(
      'missing',
      sh`for n in ${pathAndAncestors(path).map(operand)}; do [ -e "$n" ] || printf '%s\n' "$n"; done`,
    ),
    recordAnswer('real', sh`readlink -fn ${place} || [ ! -e ${place} ]`),
    recordAnswer('mounts', sh`cat /proc/self/mounts`),
    src === undefined ? NOTHING : recordIf('bound', sh`[ ${src} -ef ${place} ]`),
  ]);
  // A mount whose server has gone cannot be resolved, and is still a mount.
  const real = found.get('real') || path;
  const mounts = linesOf(found.get('mounts') ?? '').map((line) => line.split(' ').map(unescaped));
  const top = mounts.findLast(([, mountPath]) => mountPath === real);
  return {
    missing: top ? [] : linesOf(found.get('missing') ?? ''),
    isMounted: top !== undefined,
    holdsSource: found.has('bound') || top?.[0] === src,
  };
}
