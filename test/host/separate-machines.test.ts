import { existsSync, readFileSync } from 'node:fs';
import { expect } from 'chai';
import { FolderFleet } from '../support/folder-fleet.js';
import { Project, recapOf } from '../support/project.js';

describe('separate machines', () => {
  it('each get their own copy of a bridged module', async () => {
    const fleet = new FolderFleet();
    const project = new Project({
      inventory: fleet.inventory,
      'library/whence': '#!/bin/sh\nprintf %s "$0" >whence; echo {}',
      'site.yml': '- {hosts: fleet, gather_facts: false, tasks: [whence: {}]}',
    });

    const { code, stdout } = await project.run();

    expect(code, stdout).to.equal(0);
    for (const name of fleet.names) {
      expect(readFileSync(fleet.path(name, 'whence'), 'utf8')).to.include(fleet.path(name, '.ansible/tmp'));
    }
  });

  it('converge with scripts, jobs, fetch, delegation and handlers, and then change nothing', async () => {
    const fleet = new FolderFleet();
    const project = new Project({
      inventory: fleet.inventory,
      'files/mark.sh': '#!/bin/sh\necho "$1" > ~/mark',
      'site.yml': `
        - hosts: fleet
          gather_facts: false
          handlers:
            - {name: restart, shell: echo restarted >> ~/restarts}
          tasks:
            - {script: {cmd: "mark.sh {{ inventory_hostname }}", creates: ~/mark}, notify: restart}
            - {shell: {cmd: cp ~/mark ~/job, creates: ~/job}, async: 60, poll: 1}
            - fetch: {src: ~/job, dest: "fetched/{{ inventory_hostname }}", flat: true}
            - {lineinfile: {path: ~/members, line: "{{ inventory_hostname }}", create: true}, delegate_to: m1}`,
    });
    const changes = async () => {
      const { code, stdout } = await project.run();
      expect(code, stdout).to.equal(0);
      return fleet.names.map((name) => recapOf(stdout, name).changed);
    };

    expect([await changes(), await changes()]).to.deep.equal([
      [5, 5, 5],
      [0, 0, 0],
    ]);
    for (const name of fleet.names) {
      expect(project.read(`fetched/${name}`)).to.equal(`${name}\n`);
      expect(readFileSync(fleet.path(name, 'restarts'), 'utf8')).to.equal('restarted\n');
      expect(existsSync(fleet.path(name, 'members'))).to.equal(name === 'm1');
    }
    expect(readFileSync(fleet.path('m1', 'members'), 'utf8').trim().split('\n')).to.have.members(fleet.names);
  });
});
