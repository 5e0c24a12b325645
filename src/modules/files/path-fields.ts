import type { InspectedFile } from '../../host/files/inspect.js';
import { modeText, type FileStatus } from '../../host/files/status.js';
import type { Fields } from '../../values/value.js';

/** What Ansible adds to any result that has a `path` or a `dest`, if that exists. */
export function pathFields(status: FileStatus | undefined, secontext?: string): Fields {
  if (!status) return {};
  return {
    uid: BigInt(status.uid),
    gid: BigInt(status.gid),
    owner: status.owner ?? String(status.uid),
    group: status.group ?? String(status.gid),
    mode: modeText(status.mode),
    state: stateOf(status),
    size: BigInt(status.size),
    secontext,
  };
}

export function inspectedFields({ status, selinux }: InspectedFile): Fields {
  return pathFields(status, selinux?.context);
}

export type PathState = 'absent' | 'link' | 'directory' | 'hard' | 'file';

export function stateOf(status: FileStatus | undefined): PathState {
  if (!status) return 'absent';
  if (status.type === 'link' || status.type === 'directory') return status.type;
  return status.links > 1 ? 'hard' : 'file';
}
