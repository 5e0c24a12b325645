import { sh } from '../../../host/script.js';
import type { Collector } from '../collector.js';
import type { Observations } from '../probe.js';
import { colonPairs, count, words } from '../text.js';

const ENVIRONMENT_FILE = '/proc/self/environ';
export const STATUS_FILE = '/proc/self/status';

// macOS has no /proc, and neither has a bare chroot.
const ENVIRONMENT_WITHOUT_PROC = { env: sh`[ -r ${ENVIRONMENT_FILE} ] || env` };

export const user: Collector = {
  name: 'user',
  aliases: [
    'user_id',
    'user_uid',
    'user_gid',
    'user_gecos',
    'user_dir',
    'user_shell',
    'real_user_id',
    'effective_user_id',
    'effective_group_ids',
  ],
  minimal: true,
  probe: () => ({
    files: [STATUS_FILE, ENVIRONMENT_FILE, '/etc/passwd'],
    // For accounts of a directory service, which /etc/passwd lacks.
    scripts: {
      account: sh`! has getent || getent passwd "\${LOGNAME:-\${USER:-$(id -u)}}" || [ $? = 2 ]`,
      ids: sh`[ -r ${STATUS_FILE} ] || { id -ru && id -u && id -rg && id -g; }`,
      ...ENVIRONMENT_WITHOUT_PROC,
    },
  }),

  facts(seen) {
    const [realUser, effectiveUser, realGroup, effectiveGroup] = seen.exists(STATUS_FILE)
      ? ['Uid', 'Gid'].flatMap((name) => statusField(seen, name).slice(0, 2))
      : words(seen.output('ids'));
    const variables = variablesOf(seen);
    const login = variables.get('LOGNAME') || variables.get('USER');
    const accounts = [seen.output('account'), ...seen.lines('/etc/passwd')].map((line) => line.split(':'));
    const account = accounts.find(([name]) => name === login) ?? accounts.find(([, , uid]) => uid === realUser);
    const [name, , uid = realUser, gid = realGroup, gecos, home, shell] = account ?? [];
    return {
      user_id: login ?? name,
      user_uid: count(uid),
      user_gid: count(gid),
      user_gecos: gecos,
      user_dir: home,
      user_shell: shell,
      real_user_id: count(realUser),
      effective_user_id: count(effectiveUser),
      real_group_id: count(realGroup),
      effective_group_id: count(effectiveGroup),
    };
  },
};

export const environment: Collector = {
  name: 'env',
  minimal: true,
  probe: () => ({ files: [ENVIRONMENT_FILE], scripts: ENVIRONMENT_WITHOUT_PROC }),
  facts: (seen) => ({ env: variablesOf(seen) }),
};

/** The words of one line of `STATUS_FILE`. */
export function statusField(seen: Observations, name: string): string[] {
  return words(colonPairs(seen.text(STATUS_FILE)).find(([key]) => key === name)?.[1] ?? '');
}

function variablesOf(seen: Observations): Map<string, string> {
  const entries =
    seen.files.get(ENVIRONMENT_FILE)?.matchAll(/([^\0=]+)=([^\0]*)\0/g) ??
    seen.output('env').matchAll(/^(\w+)=(.*)$/gm);
  return new Map([...entries].map(([, name = '', value = '']) => [name, value]));
}
