import { expect } from 'chai';
import { Project } from '../../support/project.js';

// In a mount namespace of the run's own: a FUSE mount whose server has gone, which fails as a stale NFS mount does.
const SET_UP = `mkdir dead; mount -i -t fuse -o fd=3,rootmode=40000,user_id=0,group_id=0 none dead 3<>/dev/fuse; exec "$@"`;

describe('a mount that does not answer', () => {
  it('is not taken for absent, nor is what lies below it', async () => {
    const tasks = [
      { stat: { path: '{{ playbook_dir }}/dead' } },
      { stat: { path: '{{ playbook_dir }}/dead/a/b' } },
      { file: { path: '{{ playbook_dir }}/dead/a', state: 'absent' } },
    ];
    const project = new Project({
      'site.yml': JSON.stringify([{ hosts: 'h1', gather_facts: false, ignore_errors: true, tasks }]),
    });

    const prefix = ['unshare', '--user', '--map-root-user', '--mount', 'sh', '-ec', SET_UP, 'sh'];
    const { stdout, stderr } = await project.run(undefined, { prefix });

    expect(stdout.match(/^fatal: .*The file system does not answer/gm), stdout + stderr).to.have.length(3);
  });
});
