import { ENGINES, SKIPPABLE_STEPS } from '../role-test/request.js';
import type { CommandDefinition, Flag } from './flags/flag.js';

// prettier-ignore
const GROUPS = {
  'What to test': [
    { name: 'scenario-name', short: 's', value: 'name', help: 'a Molecule scenario; repeatable (default: default)' },
    { name: 'all', help: 'every Molecule scenario' },
    { name: 'skip', value: 'step', choices: SKIPPABLE_STEPS, help: 'leave out a step; repeatable' },
    { name: 'ansible-version', value: 'version', help: 'follow the rules of this ansible-core, such as 2.16; repeat it to test several' },
    { name: 'extra-vars', short: 'e', value: 'vars', help: 'variables as key=value, YAML, JSON or @file; repeatable' },
    { name: 'vault-password-file', value: 'file', help: 'a file or script that gives a vault password; repeatable' },
  ],
  'While you edit': [
    { name: 'tags', short: 't', value: 'tags', help: 'converge only the tasks with these tags; repeatable' },
    { name: 'skip-tags', value: 'tags', help: 'converge no tasks with these tags; repeatable' },
    { name: 'check', short: 'C', help: 'converge in check mode' },
    { name: 'watch', help: 'converge again each time a file of the role is saved' },
  ],
  Containers: [
    { name: 'image', value: 'image', help: "use this image for each platform, under any driver; repeat it to test several side by side" },
    { name: 'engine', value: 'name', choices: ENGINES, help: 'the container engine to use' },
    { name: 'network', value: 'network', help: "use this network, such as none, for each platform" },
    { name: 'unprivileged', help: "give containers no privileges, host mounts or ports, and do not run the scenario's create.yml" },
    { name: 'keep', help: 'leave the instances running after the test' },
    { name: 'host', value: 'name', help: 'the instance that login enters, if there are several' },
  ],
  Handlers: [
    { name: 'require-handlers', help: 'fail if a handler of the role did not run' },
    { name: 'exercise-handlers', help: 'run every handler once after the converge' },
    { name: 'drift', help: 'alter the files of notifying tasks; the role must put them back and run the handlers' },
    { name: 'interrupt', help: 'fail the converge after each notifying task in turn; a retry must run the handlers' },
  ],
  Coverage: [
    { name: 'coverage', value: 'file', help: 'write the coverage of tasks, handlers and templates in lcov format' },
    { name: 'min-coverage', value: 'percent', help: 'fail if less than this ran' },
  ],
  Output: [
    { name: 'junit', value: 'file', help: 'write the results as JUnit XML' },
    { name: 'diff', short: 'D', help: 'show what each task changes in files' },
    { name: 'show-secrets', help: 'show the results that no_log hides, in the JUnit file too' },
    { name: 'verbose', short: 'v', help: 'show more; repeatable' },
    { name: 'version', help: 'show the version' },
    { name: 'help', short: 'h', help: 'show this help' },
  ],
} as const satisfies Record<string, readonly Flag[]>;

export type TestFlag = (typeof GROUPS)[keyof typeof GROUPS][number]['name'];

const SUMMARY = `Tests a role in containers. If the role has a Molecule scenario, that is followed.

Commands:
  test (default)     create, converge, converge again, verify and destroy
  converge           run the role, and leave the instances running
  login              open a shell on an instance
  destroy            remove the instances
  init               add the playbooks of a test to a role
  list               show the scenarios and their instances
  syntax             check the playbook, task files and templates
  check              create, converge, converge in check mode and destroy
  dependency, create, prepare, idempotence, side-effect, verify, cleanup
                     run that step alone

Flags after -- go to the playbooks, as flags of conn3x-playbook.`;

export const TEST_COMMAND: CommandDefinition<TestFlag> = {
  name: 'conn3x-test',
  summary: SUMMARY,
  operands: '[COMMAND] [ROLE_DIR] [-- PLAYBOOK_FLAGS]',
  groups: GROUPS,
  examples: [
    ['Test the role in this directory on two images', 'conn3x-test --image debian:12 --image almalinux:9'],
    ['Run every Molecule scenario in unprivileged containers', 'conn3x-test --all --unprivileged --junit results.xml'],
    ['Converge on each save', 'conn3x-test converge --watch'],
    ['Test the handlers', 'conn3x-test roles/web --exercise-handlers --drift --interrupt'],
    ['Test for users of old and new Ansible', 'conn3x-test --ansible-version 2.16 --ansible-version 2.20'],
  ],
};
