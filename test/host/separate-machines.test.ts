import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { FolderFleet } from '../support/folder-fleet.js';
import { Project } from '../support/project.js';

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
});
