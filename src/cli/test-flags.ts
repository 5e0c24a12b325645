import type { CommandDefinition, Flag } from './flags/flag.js';

const GROUPS = {
  'What to test': [
    { name: 'scenario-name', short: 's', value: 'name', help: 'a Molecule scenario; repeatable (default: default)' },
    { name: 'all', help: 'every Molecule scenario' },
    { name: 'extra-vars', short: 'e', value: 'vars', help: 'variables as key=value, YAML, JSON or @file; repeatable' },
    { name: 'vault-password-file', value: 'file', help: 'a file or script that gives a vault password; repeatable' },
  ],
  Containers: [
    { name: 'image', value: 'image', help: "in place of each platform's image; repeat it to run images side by side" },
    { name: 'engine', value: 'name', choices: ['podman', 'docker'], help: 'the client to use, if not the one found' },
    { name: 'network', value: 'network', help: "in place of each platform's networks, such as none" },
    { name: 'unprivileged', help: 'drop what a scenario asks beyond a plain container, and say what that is' },
    { name: 'keep', help: 'leave the containers for login, converge, verify and destroy' },
    { name: 'host', value: 'name', help: 'the container that login enters, if there are several' },
  ],
  Handlers: [
    { name: 'require-handlers', help: 'fail if a handler of the role did not run' },
    { name: 'exercise-handlers', help: 'run every handler once after the converge' },
    { name: 'drift', help: 'alter the files of notifying tasks; they must be put back and their handlers must run' },
  ],
  Output: [
    { name: 'junit', value: 'file', help: 'write the results as JUnit XML' },
    { name: 'diff', short: 'D', help: 'show what each task changes in files' },
    { name: 'verbose', short: 'v', help: 'say more; repeatable' },
    { name: 'version', help: 'show the version' },
    { name: 'help', short: 'h', help: 'show this help' },
  ],
} as const satisfies Record<string, readonly Flag[]>;

export type TestFlag = (typeof GROUPS)[keyof typeof GROUPS][number]['name'];

export const TEST_COMMAND: CommandDefinition<TestFlag> = {
  name: 'conn3x-test',
  summary:
    'Tests a role, and its handlers, in containers: create, converge, converge again for idempotence, verify, ' +
    'destroy. It follows the Molecule scenario of a role that has one.\n\n' +
    'STEP runs one part alone: create, converge, idempotence, verify, login or destroy.',
  operands: '[STEP] [ROLE_DIR]',
  groups: GROUPS,
  examples: [
    ['Test the role in this folder on two images', 'conn3x-test --image debian:12 --image almalinux:9'],
    ['Run every Molecule scenario in plain containers', 'conn3x-test --all --unprivileged --junit results.xml'],
    ['Prove that the handlers work', 'conn3x-test roles/web --exercise-handlers --drift'],
    ['Edit and retry in one container', 'conn3x-test converge; conn3x-test login; conn3x-test destroy'],
  ],
};
