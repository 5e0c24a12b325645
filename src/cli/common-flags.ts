import type { Flag } from './flags/flag.js';

// Flags that several commands have.

// prettier-ignore
export const HOST_FLAGS = [
  { name: 'inventory', short: 'i', aliases: ['inventory-file'], value: 'source', repeated: true, help: 'a file, directory, script or "host1,host2,"; repeatable' },
  { name: 'limit', short: 'l', value: 'pattern', help: 'only the hosts that match, or those listed in @file' },
  { name: 'extra-vars', short: 'e', value: 'vars', repeated: true, help: 'key=value, YAML, JSON or @file; repeatable' },
  { name: 'flush-cache', help: 'clear the fact cache of every host' },
] as const satisfies readonly Flag[];

// prettier-ignore
export const CONNECTION_FLAGS = [
  { name: 'connection', short: 'c', value: 'type', repeated: true, help: 'ssh (default), local, podman or docker' },
  { name: 'user', short: 'u', value: 'name', repeated: true, help: 'log in as this user' },
  { name: 'private-key', aliases: ['key-file'], value: 'file', repeated: true, help: 'log in with this key' },
  { name: 'ask-pass', short: 'k', repeated: true, help: 'ask for the SSH password' },
  { name: 'connection-password-file', aliases: ['conn-pass-file'], value: 'file', repeated: true, help: 'read it from a file or script' },
  { name: 'timeout', short: 'T', value: 'seconds', repeated: true, help: 'time to connect (default 10)' },
  { name: 'ssh-common-args', value: 'args', repeated: true, help: 'options of ssh, such as "-J bastion"' },
  { name: 'ssh-extra-args', value: 'args', repeated: true, help: 'more options of ssh' },
  { name: 'scp-extra-args', value: 'args', help: 'unsupported: files are not copied with scp' },
  { name: 'sftp-extra-args', value: 'args', help: 'unsupported: files are not copied with sftp' },
] as const satisfies readonly Flag[];

// prettier-ignore
export const BECOME_FLAGS = [
  { name: 'become', short: 'b', repeated: true, help: 'run tasks as another user' },
  { name: 'become-user', value: 'name', repeated: true, help: 'that user (default root)' },
  { name: 'become-method', value: 'method', repeated: true, help: 'sudo (default), su or doas' },
  { name: 'ask-become-pass', short: 'K', repeated: true, help: 'ask for the become password' },
  { name: 'become-password-file', aliases: ['become-pass-file'], value: 'file', repeated: true, help: 'read it from a file or script' },
] as const satisfies readonly Flag[];

// prettier-ignore
export const VAULT_FLAGS = [
  { name: 'vault-id', value: 'id', repeated: true, help: 'label@file, label@script or label@prompt; repeatable' },
  { name: 'ask-vault-password', short: 'J', aliases: ['ask-vault-pass'], repeated: true, help: 'ask for a vault password' },
  { name: 'vault-password-file', aliases: ['vault-pass-file'], value: 'file', repeated: true, help: 'read one from a file or script; repeatable' },
] as const satisfies readonly Flag[];

// prettier-ignore
export const MODULE_PATH_FLAG =
  { name: 'module-path', short: 'M', value: 'paths', repeated: true, help: 'more directories of modules; repeatable' } as const satisfies Flag;

// prettier-ignore
export const PLAYBOOK_DIR_FLAG =
  { name: 'playbook-dir', value: 'directory', help: 'look here for group_vars, host_vars and roles' } as const satisfies Flag;

// prettier-ignore
export const TASK_FLAGS = [
  { name: 'check', short: 'C', help: 'change nothing; say what would change' },
  { name: 'diff', short: 'D', help: 'show how files change' },
  { name: 'forks', short: 'f', value: 'count', repeated: true, help: 'hosts that work at once (default 5)' },
] as const satisfies readonly Flag[];

// prettier-ignore
export const OUTPUT_FLAGS = [
  { name: 'verbose', short: 'v', help: 'show results; -vv task paths; -vvv connections' },
  { name: 'live', ours: true, help: 'show the output of commands as it comes' },
  { name: 'report', value: 'file', ours: true, help: 'write a report: .html, .md or .xml (JUnit); repeatable' },
  { name: 'events', value: 'file', ours: true, help: 'write the run to a file as JSON lines' },
  { name: 'show-secrets', ours: true, help: 'do not mask text that came from a vault' },
] as const satisfies readonly Flag[];

export const ABOUT_FLAGS = [
  { name: 'version', help: 'show the version and the ansible.cfg in use' },
  { name: 'help', short: 'h', help: 'show this help' },
] as const satisfies readonly Flag[];

export type CommonFlag = (
  | typeof HOST_FLAGS
  | typeof CONNECTION_FLAGS
  | typeof BECOME_FLAGS
  | typeof VAULT_FLAGS
  | typeof TASK_FLAGS
  | typeof OUTPUT_FLAGS
  | typeof ABOUT_FLAGS
  | [typeof MODULE_PATH_FLAG, typeof PLAYBOOK_DIR_FLAG]
)[number]['name'];
