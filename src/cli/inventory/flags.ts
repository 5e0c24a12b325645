import { ABOUT_FLAGS, HOST_FLAGS, PLAYBOOK_DIR_FLAG, VAULT_FLAGS } from '../common-flags.js';
import type { CommandDefinition, Flag } from '../flags/flag.js';
import type { CommandLine } from '../flags/parse.js';

// prettier-ignore
const GROUPS = {
  'What to show (give one)': [
    { name: 'list', help: 'all groups, hosts and variables' },
    { name: 'host', value: 'name', help: 'the variables of one host' },
    { name: 'graph', help: 'the groups and hosts under a group (default all), as a tree' },
  ],
  'Hosts and variables': [...HOST_FLAGS, PLAYBOOK_DIR_FLAG],
  Vault: VAULT_FLAGS,
  Output: [
    { name: 'yaml', short: 'y', help: 'YAML in place of JSON' },
    { name: 'toml', help: 'TOML in place of JSON' },
    { name: 'vars', help: 'show variables in --graph' },
    { name: 'export', help: 'keep variables under the groups that set them' },
    { name: 'output', value: 'file', help: 'write to a file in place of stdout' },
    { name: 'verbose', short: 'v', help: 'show the ansible.cfg in use, on stderr' },
    ...ABOUT_FLAGS,
  ],
} as const satisfies Record<string, readonly Flag[]>;

type InventoryFlag = (typeof GROUPS)[keyof typeof GROUPS][number]['name'];
export type InventoryCommandLine = CommandLine<InventoryFlag>;

export const INVENTORY_COMMAND: CommandDefinition<InventoryFlag> = {
  name: 'conn3x-inventory',
  summary: 'Shows an inventory as a run would see it, as ansible-inventory does.',
  operands: '[group]',
  groups: GROUPS,
  examples: [
    ['See which hosts are in which groups', 'conn3x-inventory -i inventory --graph'],
    ['See the variables of one host', 'conn3x-inventory -i inventory --host web1 --yaml'],
    ['Turn an INI inventory into YAML', 'conn3x-inventory -i hosts.ini --list --export --yaml --output hosts.yml'],
  ],
};
