import { existsSync, readdirSync } from 'node:fs';
import { RoleProject } from '../support/role.js';

export const play = (tasks: string, hosts = 'all') => `- hosts: ${hosts}\n  gather_facts: false\n  tasks: ${tasks}\n`;

/** The directory that stands for the instance. Its `create.yml` makes it, and its `destroy.yml` removes it. */
const ROOT = '{{ molecule_ephemeral_directory }}/root';

/** A task that adds a word to the file `log`, beside the role. */
export const log = (word: string) => `{shell: 'echo ${word} >> {{ lookup("env", "HOME") }}/log', changed_when: false}`;

export const LOCAL_SCENARIO = {
  'molecule/default/molecule.yml': `
platforms: [{name: one}]
provisioner: {inventory: {group_vars: {all: {root: '${ROOT}'}}}}
`,
  'molecule/default/create.yml': play(
    `
    - ${log('create')}
    - file: {path: '{{ root }}', state: directory}
    - copy: {content: '[{instance: one, connection: local}]', dest: '{{ molecule_instance_config }}'}
    - {fail: {msg: no room}, when: is_full is defined}`,
    'localhost',
  ),
  'molecule/default/destroy.yml': play(`[${log('destroy')}, {file: {path: '{{ root }}', state: absent}}]`, 'localhost'),
  'molecule/default/converge.yml':
    '- {hosts: all, gather_facts: false, vars: {conn3x_state_dir: "{{ root }}/state"}, roles: [web]}',
};

/** A role whose scenario has the driver `default`, and one instance that is a directory on this machine. */
export class LocalRole extends RoleProject {
  constructor(files: Record<string, string>) {
    super({ ...LOCAL_SCENARIO, ...files });
  }

  logged() {
    return existsSync(this.path('log')) ? this.read('log').trim().replaceAll('\n', ' ') : '';
  }

  workFolders() {
    return existsSync(this.path('.cache/conn3x/test')) ? readdirSync(this.path('.cache/conn3x/test')) : [];
  }
}

/** The lines of the output from a banner on. */
export function linesFrom(banner: string, stdout: string) {
  return stdout
    .slice(stdout.indexOf(`\n${banner}`))
    .trim()
    .split('\n')
    .slice(1);
}
