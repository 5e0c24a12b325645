import {
  ABOUT_FLAGS,
  BECOME_FLAGS,
  CONNECTION_FLAGS,
  HOST_FLAGS,
  MODULE_PATH_FLAG,
  OUTPUT_FLAGS,
  PLAYBOOK_DIR_FLAG,
  TASK_FLAGS,
  VAULT_FLAGS,
} from '../common-flags.js';
import type { CommandDefinition, Flag } from '../flags/flag.js';
import type { CommandLine } from '../flags/parse.js';

// prettier-ignore
const GROUPS = {
  'The task': [
    { name: 'module-name', short: 'm', value: 'module', help: 'the module to run (default command)' },
    { name: 'args', short: 'a', value: 'arguments', help: 'its arguments: key=value, JSON, or a command line' },
    ...TASK_FLAGS,
    { name: 'background', short: 'B', value: 'seconds', help: 'run it as an async job, for at most this long' },
    { name: 'poll', short: 'P', value: 'seconds', help: 'check the job this often (default 15); 0 does not wait' },
    { name: 'task-timeout', value: 'seconds', help: 'fail the task after this long' },
  ],
  'Hosts and variables': [
    ...HOST_FLAGS,
    MODULE_PATH_FLAG,
    PLAYBOOK_DIR_FLAG,
    { name: 'list-hosts', help: 'list the hosts that match, and run nothing' },
  ],
  Connection: CONNECTION_FLAGS,
  Become: BECOME_FLAGS,
  Vault: VAULT_FLAGS,
  Output: [
    { name: 'one-line', short: 'o', help: 'print one line for each host' },
    { name: 'tree', short: 't', value: 'directory', help: "also save each host's result there, as JSON" },
    ...OUTPUT_FLAGS,
    ...ABOUT_FLAGS,
  ],
} as const satisfies Record<string, readonly Flag[]>;

type AdHocFlag = (typeof GROUPS)[keyof typeof GROUPS][number]['name'];
export type AdHocCommandLine = CommandLine<AdHocFlag>;

export const AD_HOC_COMMAND: CommandDefinition<AdHocFlag> = {
  name: 'conn3x',
  summary: 'Runs one module on the hosts that match a pattern, as ansible does.',
  operands: '<pattern>',
  groups: GROUPS,
  examples: [
    ['Check that every host can be reached', 'conn3x all -i inventory -m ping -o'],
    ['Run a command', "conn3x web -i inventory -a 'df -h /'"],
    ['Restart a service, as root', "conn3x web -i inventory -b -m service -a 'name=nginx state=restarted'"],
  ],
};
