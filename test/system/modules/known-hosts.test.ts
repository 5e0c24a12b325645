import { execFileSync } from 'node:child_process';
import { expect } from 'chai';
import { Project } from '../../support/project.js';

describe('known_hosts', () => {
  it('keeps the key of every host that adds its own to the controller’s file, hashed so that ssh finds it', async () => {
    const project = new Project({
      'site.yml': `
- hosts: all
  gather_facts: false
  tasks:
    - known_hosts:
        path: "{{ playbook_dir }}/known"
        name: "{{ inventory_hostname }}"
        key: "{{ inventory_hostname }} ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl"
        hash_host: true
      delegate_to: localhost`,
    });

    await project.run();

    const found = ['h1', 'h2', 'h3'].map((host) =>
      execFileSync('ssh-keygen', ['-F', host, '-f', project.path('known')]).toString(),
    );
    for (const lines of found) expect(lines).to.match(/^# Host h\d found.*\n\|1\|.*\n$/);
  });
});
