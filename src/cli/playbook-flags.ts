import {
  ABOUT_FLAGS,
  BECOME_FLAGS,
  CONNECTION_FLAGS,
  HOST_FLAGS,
  MODULE_PATH_FLAG,
  OUTPUT_FLAGS,
  TASK_FLAGS,
  VAULT_FLAGS,
} from './common-flags.js';
import type { CommandDefinition, Flag } from './flags/flag.js';
import type { CommandLine } from './flags/parse.js';

// prettier-ignore
const GROUPS = {
  'Hosts and variables': [...HOST_FLAGS, MODULE_PATH_FLAG],
  'What runs': [
    ...TASK_FLAGS,
    { name: 'tags', short: 't', value: 'tags', repeated: true, help: 'only tasks with these tags; repeatable' },
    { name: 'skip-tags', value: 'tags', repeated: true, help: 'no tasks with these tags; repeatable' },
    { name: 'start-at-task', value: 'name', repeated: true, help: 'start at the task with this name' },
    { name: 'step', repeated: true, help: 'ask before each task' },
  ],
  'Reviewing changes': [
    { name: 'plan', ours: true, help: '--check --diff, with hosts grouped by their change' },
    { name: 'fail-on', value: 'changed,owed', ours: true, help: 'exit 10 if a task changes a host, or a handler stays owed' },
    { name: 'compare-with-ansible', ours: true, help: 'run --check here and in ansible-playbook; list what differs' },
  ],
  Handlers: [
    { name: 'force-handlers', repeated: true, help: 'run notified handlers on failed hosts too' },
    { name: 'notify', value: 'name', ours: true, help: 'queue this handler or topic on every host; repeatable' },
    { name: 'notify-play', value: 'number', ours: true, help: 'apply --notify to this play only; the first is 1' },
    { name: 'handlers-only', ours: true, help: 'run only the handlers of --notify; tasks change nothing' },
    { name: 'durable-handlers', ours: true, repeated: true, help: 'fail a task if its host cannot record owed handlers' },
    { name: 'no-durable-handlers', ours: true, repeated: true, help: 'neither record nor run owed handlers' },
    { name: 'track-handlers', ours: true, repeated: true, help: 'also run a handler when its tasks first reach a host' },
    { name: 'adopt-handlers', ours: true, repeated: true, help: 'start tracking, and run no handler for it' },
    { name: 'strict-handlers', ours: true, repeated: true, help: 'treat handler warnings as errors' },
  ],
  'In place of a run': [
    { name: 'syntax-check', help: 'load the playbook and check its handlers' },
    { name: 'check-compat', ours: true, help: 'list what Conn3x could not run' },
    { name: 'explain', value: 'name', ours: true, help: 'say where each host gets this variable from; repeatable' },
    { name: 'list-hosts', help: 'list the hosts of each play' },
    { name: 'list-tasks', help: 'list the tasks of each play' },
    { name: 'list-tags', help: 'list the tags of each play' },
    { name: 'list-handlers', value: 'form', implied: 'table', choices: ['table', 'mermaid'], ours: true, help: 'list the handlers of each play' },
    { name: 'list-owed', ours: true, help: 'list the handlers that hosts are owed' },
    { name: 'forget-owed', ours: true, help: 'clear them without running them' },
  ],
  Connection: CONNECTION_FLAGS,
  Become: BECOME_FLAGS,
  Vault: VAULT_FLAGS,
  Output: [
    ...OUTPUT_FLAGS,
    { name: 'profile', ours: true, help: 'end with the slowest tasks and their round trips' },
    ...ABOUT_FLAGS,
  ],
} as const satisfies Record<string, readonly Flag[]>;

export type PlaybookFlag = (typeof GROUPS)[keyof typeof GROUPS][number]['name'];
export type PlaybookCommandLine = CommandLine<PlaybookFlag>;

export const PLAYBOOK_COMMAND: CommandDefinition<PlaybookFlag> = {
  name: 'conn3x-playbook',
  summary: 'Runs Ansible playbooks on the hosts of an inventory.',
  operands: '<playbook...>',
  groups: GROUPS,
  examples: [
    ['See what would change, and which handlers would run', 'conn3x-playbook -i inventory site.yml --plan'],
    [
      'Run a handler that a host missed',
      "conn3x-playbook -i inventory site.yml -l web2 --handlers-only --notify 'restart nginx'",
    ],
    ['Find where the time goes', 'conn3x-playbook -i inventory site.yml -f 50 --profile'],
  ],
};
