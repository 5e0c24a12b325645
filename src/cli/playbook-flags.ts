import type { CommandDefinition, Flag } from './flags/flag.js';
import type { CommandLine } from './flags/parse.js';

// prettier-ignore
const GROUPS = {
  'Hosts and variables': [
    { name: 'inventory', short: 'i', aliases: ['inventory-file'], value: 'source', repeated: true, help: 'a file, folder, script or "host1,host2,"; repeatable' },
    { name: 'limit', short: 'l', value: 'pattern', help: 'only the hosts that match; @file reads them' },
    { name: 'extra-vars', short: 'e', value: 'vars', repeated: true, help: 'key=value, YAML, JSON or @file; repeatable' },
    { name: 'module-path', short: 'M', value: 'paths', repeated: true, help: 'more folders of modules; repeatable' },
    { name: 'flush-cache', help: 'accepted; no facts are kept between runs' },
  ],
  'What runs': [
    { name: 'check', short: 'C', help: 'change nothing; say what would change' },
    { name: 'diff', short: 'D', help: 'show how files change' },
    { name: 'tags', short: 't', value: 'tags', help: 'only tasks with these tags; repeatable' },
    { name: 'skip-tags', value: 'tags', help: 'no tasks with these tags; repeatable' },
    { name: 'start-at-task', value: 'name', help: 'start at the task with this name' },
    { name: 'step', help: 'ask before each task' },
    { name: 'forks', short: 'f', value: 'count', repeated: true, help: 'hosts that work at once (default 5)' },
  ],
  Handlers: [
    { name: 'force-handlers', repeated: true, help: 'run notified handlers on failed hosts too' },
    { name: 'notify', value: 'name', ours: true, help: 'queue this handler or topic on every host; repeatable' },
    { name: 'durable-handlers', ours: true, repeated: true, help: 'keep owed handlers on the host until they have run' },
    { name: 'track-handlers', ours: true, repeated: true, help: 'also run a handler when its tasks first reach a host' },
    { name: 'adopt-handlers', ours: true, repeated: true, help: 'start tracking, and run no handler for it' },
    { name: 'strict-handlers', ours: true, repeated: true, help: 'stop at findings about handlers' },
  ],
  'In place of a run': [
    { name: 'syntax-check', help: 'load the playbook and check its handlers' },
    { name: 'check-compat', ours: true, help: 'list what Conn3x could not run' },
    { name: 'list-hosts', help: 'list the hosts of each play' },
    { name: 'list-tasks', help: 'list the tasks of each play' },
    { name: 'list-tags', help: 'list the tags of each play' },
    { name: 'list-handlers', value: 'form', implied: 'table', choices: ['table', 'mermaid'], ours: true, help: 'list the handlers of each play' },
    { name: 'list-owed', ours: true, help: 'list the handlers that hosts are owed' },
    { name: 'forget-owed', ours: true, help: 'clear those debts' },
  ],
  Connection: [
    { name: 'connection', short: 'c', value: 'type', repeated: true, help: 'ssh (default), local, podman or docker' },
    { name: 'user', short: 'u', value: 'name', repeated: true, help: 'log in as this user' },
    { name: 'private-key', aliases: ['key-file'], value: 'file', repeated: true, help: 'log in with this key' },
    { name: 'ask-pass', short: 'k', repeated: true, help: 'ask for the SSH password' },
    { name: 'connection-password-file', aliases: ['conn-pass-file'], value: 'file', repeated: true, help: 'read it from a file or script' },
    { name: 'timeout', short: 'T', value: 'seconds', repeated: true, help: 'time to connect (default 10)' },
    { name: 'ssh-common-args', value: 'args', repeated: true, help: 'options of ssh, such as "-J bastion"' },
    { name: 'ssh-extra-args', value: 'args', repeated: true, help: 'more options of ssh' },
    { name: 'scp-extra-args', value: 'args', help: 'refused: files do not go through scp' },
    { name: 'sftp-extra-args', value: 'args', help: 'refused: files do not go through sftp' },
  ],
  Become: [
    { name: 'become', short: 'b', repeated: true, help: 'run tasks as another user' },
    { name: 'become-user', value: 'name', repeated: true, help: 'that user (default root)' },
    { name: 'become-method', value: 'method', repeated: true, help: 'sudo (default), su or doas' },
    { name: 'ask-become-pass', short: 'K', repeated: true, help: 'ask for the become password' },
    { name: 'become-password-file', aliases: ['become-pass-file'], value: 'file', repeated: true, help: 'read it from a file or script' },
  ],
  Vault: [
    { name: 'vault-id', value: 'id', repeated: true, help: 'label@file, label@script or label@prompt; repeatable' },
    { name: 'ask-vault-password', short: 'J', aliases: ['ask-vault-pass'], repeated: true, help: 'ask for a vault password' },
    { name: 'vault-password-file', aliases: ['vault-pass-file'], value: 'file', repeated: true, help: 'read one from a file or script; repeatable' },
  ],
  Output: [
    { name: 'verbose', short: 'v', help: 'show results; -vv task paths; -vvv connections' },
    { name: 'live', ours: true, help: 'show the output of commands as it comes' },
    { name: 'profile', ours: true, help: 'end with the slowest tasks and their round trips' },
    { name: 'events', value: 'file', ours: true, help: 'write the run to a file as JSON lines' },
    { name: 'version', help: 'show the version and the ansible.cfg in use' },
    { name: 'help', short: 'h', help: 'show this help' },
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
    ['See what would change, and which handlers would run', 'conn3x-playbook -i inventory site.yml --check --diff'],
    ['Keep each restart owed until it has happened', 'conn3x-playbook -i inventory site.yml --durable-handlers'],
    ['Run a handler that a host missed', "conn3x-playbook -i inventory site.yml -l web2 --notify 'restart nginx'"],
    ['Find where the time goes', 'conn3x-playbook -i inventory site.yml -f 50 --profile'],
  ],
};
