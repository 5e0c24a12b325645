import type { CommandDefinition, Flag } from '../flags/flag.js';
import type { CommandLine } from '../flags/parse.js';
import { UsageError } from '../main.js';

// prettier-ignore
const GROUPS = {
  Passwords: [
    { name: 'vault-id', value: 'id', help: 'label@file, label@script or label@prompt; repeatable' },
    { name: 'vault-password-file', aliases: ['vault-pass-file'], value: 'file', help: 'read one from a file or script; repeatable' },
    { name: 'ask-vault-password', short: 'J', aliases: ['ask-vault-pass'], help: 'ask for one, as happens when none is given' },
    { name: 'encrypt-vault-id', value: 'label', help: 'which of several to encrypt with' },
  ],
  'For encrypt, decrypt and encrypt_string': [
    { name: 'output', value: 'file', help: 'write here; "-" is stdout' },
  ],
  'For encrypt_string': [
    { name: 'name', short: 'n', value: 'name', help: 'the variable that the next string is for; repeatable' },
    { name: 'stdin-name', value: 'name', help: 'the variable that stdin is for' },
    { name: 'prompt', short: 'p', help: 'ask for the string' },
    { name: 'show-input', help: 'show it as it is typed' },
  ],
  'For rekey': [
    { name: 'new-vault-id', value: 'id', help: 'the new password, as --vault-id takes it' },
    { name: 'new-vault-password-file', value: 'file', help: 'the file or script that gives it' },
  ],
  'For create': [
    { name: 'skip-tty-check', help: 'start the editor without a terminal' },
  ],
  Output: [
    { name: 'verbose', short: 'v', help: 'say what was done, also without a terminal' },
    { name: 'version', help: 'show the version and the ansible.cfg in use' },
    { name: 'help', short: 'h', help: 'show this help' },
  ],
} as const satisfies Record<string, readonly Flag[]>;

export type VaultFlag = (typeof GROUPS)[keyof typeof GROUPS][number]['name'];
export type VaultCommandLine = CommandLine<VaultFlag>;

const FOR_EVERY_ACTION: readonly VaultFlag[] = ['vault-id', 'vault-password-file', 'ask-vault-password', 'verbose'];

export const VAULT_COMMAND: CommandDefinition<VaultFlag> = {
  name: 'conn3x-vault',
  summary: `Encrypts and opens Ansible vault files and values.

Actions:
  create <file>               write a new encrypted file in $EDITOR
  edit <file...>              change an encrypted file in $EDITOR
  view <file...>              print the plain text
  encrypt [file...]           encrypt files in place, or stdin
  decrypt [file...]           decrypt files in place, or stdin
  encrypt_string [text...]    print !vault values to paste into YAML
  rekey <file...>             change the password of files`,
  operands: '<action> [file...]',
  groups: GROUPS,
  examples: [
    ['Start a file of secrets', 'conn3x-vault create group_vars/all/vault.yml'],
    [
      'Change it, with the password from a script',
      'conn3x-vault edit --vault-id prod@./password.sh group_vars/all/vault.yml',
    ],
    ['Encrypt one value, and keep it out of the shell history', 'conn3x-vault encrypt_string --prompt'],
    ['Change the password', 'conn3x-vault rekey --vault-id old.txt --new-vault-id new.txt group_vars/*/vault.yml'],
  ],
};

export function requireFlagsOf(action: string, own: readonly VaultFlag[], line: VaultCommandLine): void {
  const allowed = new Set<string>([...FOR_EVERY_ACTION, ...own]);
  const stray = line.given.find(({ flag }) => !allowed.has(flag.name));
  if (stray) throw new UsageError(`${action} does not take --${stray.flag.name}`);
  line.refuseTogether('ask-vault-password', 'vault-password-file');
  line.refuseTogether('new-vault-id', 'new-vault-password-file');
  line.refuseTogether('prompt', 'stdin-name');
}
