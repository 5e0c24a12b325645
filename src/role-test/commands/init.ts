import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onFile } from '../../disk/file-error.js';
import { makeFolder } from '../../disk/make-folder.js';
import { displayPath } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import { playName, requireRole, yamlFile, type Role } from '../role.js';
import { moleculeFiles } from '../scenario/find-scenarios.js';
import type { Terminal } from '../terminal.js';

const PREPARE = `---
# Runs once in the new container, before the role.
- name: Prepare
  hosts: all
  tasks:
    - name: Update the package lists, which images leave out
      ansible.builtin.apt:
        update_cache: true
      when: ansible_facts.os_family == 'Debian'
`;

const converge = (name: string): string => `---
# Runs twice. The second run must change nothing.
- name: Converge
  hosts: all
  # Set the role's variables here.
  vars: {}
  roles:
    - ${JSON.stringify(name)}
`;

const VERIFY = `---
# Runs after the role. Replace the example with checks of what the role promises.
- name: Verify
  hosts: all
  gather_facts: false
  tasks:
    - name: Read a file
      ansible.builtin.stat:
        path: /etc/passwd
      register: file

    - name: Check the file
      ansible.builtin.assert:
        that:
          - file.stat.exists
          - file.stat.pw_name == 'root'
`;

/** Adds the playbooks of a test to a role, and leaves those that it has. Gives the exit code. */
export function initTests(role: Role, terminal: Terminal): number {
  requireRole(role);
  if (moleculeFiles(role).size > 0) {
    throw new UserError(`${displayPath(role.folder)} has Molecule scenarios, and conn3x-test runs those as they are`);
  }
  // The Galaxy name holds in a checkout of any name.
  const name = role.collection ? playName(role) : (role.names[1] ?? role.names[0]);
  const folder = join(role.folder, 'tests');
  for (const [stem, text] of Object.entries({ prepare: PREPARE, converge: converge(name), verify: VERIFY })) {
    const existing = yamlFile(folder, stem);
    const path = existing ?? join(folder, `${stem}.yml`);
    if (existing === undefined) {
      onFile('write', path, () => {
        makeFolder(folder);
        writeFileSync(path, text, { flag: 'wx' });
      });
    }
    terminal.say(`${existing ? 'Kept' : 'Created'} ${displayPath(path)}`);
  }
  return 0;
}
