import { sh } from '../script.js';
import type { Freshness } from '../shell/session.js';

/**
 * Whether a `become` shell still has the groups of its user. Ansible runs sudo for every task, so playbooks add a user
 * to a group and rely on it in the next task.
 */
export function hasGroupsOf(user: string): Freshness {
  return async (query) => {
    const { stdout } = await query(sh`id -G; id -G -- ${user}`);
    const [held, due] = stdout
      .toString()
      .split('\n')
      .map((line) => line.split(' ').sort().join());
    return held === due;
  };
}
