import type { TaskContext } from '../../modules/module.js';
import { toText } from '../../values/print.js';
import type { RawValue } from '../../values/raw-value.js';
import { pathAndLine } from '../callbacks/event-transit.js';
import type { Wire } from '../transit.js';

const TRANSPORTS = {
  local: 'local',
  ssh: 'ssh',
  podman: 'containers.podman.podman',
  docker: 'community.docker.docker',
} as const;

/** What libexec/conn3x_plugins/actions.py makes Ansible's task, play context and connection of. No password is in it. */
export function encodeTask(task: TaskContext, encode: (raw: RawValue) => Wire): object {
  const { templater, written, checkMode, wantsDiff, noLog, settings } = task;
  const { connection, address, port = null, user = null, become } = task.target();
  const text = (name: string): string | undefined =>
    templater.has(name) ? toText(templater.variable(name) ?? '') : undefined;
  const [roleName, rolePath] = [text('role_name'), text('role_path')];
  const shared = {
    check_mode: checkMode,
    diff: wantsDiff,
    no_log: noLog,
    connection: TRANSPORTS[connection],
    become: become !== undefined,
    become_method: become?.method ?? settings.becomeMethod,
    become_user: become?.user ?? null,
    remote_user: user,
    port,
  };
  const fields = {
    ...shared,
    action: written.action,
    name: written.name,
    delegate_to: written.delegateTo ?? null,
    collections: task.search.collections,
    async_val: task.async?.seconds ?? 0,
    poll: task.async?.pollSeconds ?? 15,
  };
  return {
    base: text('playbook_dir') ?? settings.cwd,
    task: {
      fields,
      args: encode(task.otherArguments),
      path: pathAndLine(task.position),
      role: rolePath === undefined ? null : [roleName, rolePath],
      searchPath: encode(templater.variable('ansible_search_path') ?? []),
    },
    playContext: { ...shared, remote_addr: address, connection_user: user },
    connectionOptions: { host: address, remote_addr: address, remote_user: user, port },
  };
}
