import { expect } from 'chai';
import { Project, recapOf } from '../../support/project.js';

// No test host has SELinux. In a mount namespace of the run's own it seems to be on, and `stat` and `chcon` are stand-ins.
const SET_UP = `mount -t tmpfs none /sys/fs; mkdir /sys/fs/selinux; : >/sys/fs/selinux/enforce
mkdir labelled fixed bin; mount -t tmpfs none labelled; mount -t ramfs none fixed; touch labelled/old fixed/old
printf '#!/bin/sh\\ncase "$*" in *%%C*) echo system_u:object_r:tmp_t:s0 ;; *) exec %s "$@" ;; esac\\n' "$(command -v stat)" >bin/stat
printf '#!/bin/sh\\n[ "$1" != -h ] || echo "$*" >>"$HOME/log"\\n' >bin/chcon; chmod +x bin/*; : >log
PATH=$PWD/bin:$PATH exec "$@"`;

describe('an SELinux context', () => {
  async function setContextsIn(directory: string) {
    const place = `{{ playbook_dir }}/${directory}`;
    const tasks = [
      { file: { path: `${place}/old`, setype: 'etc_t' } },
      { file: { path: `${place}/new/deeper`, state: 'directory', setype: 'etc_t' } },
      { copy: { content: 'x', dest: `${place}/made`, setype: 'etc_t' } },
    ];
    const project = new Project({ 'site.yml': JSON.stringify([{ hosts: 'h1', gather_facts: false, tasks }]) });
    const prefix = ['unshare', '--user', '--map-root-user', '--mount', 'sh', '-ec', SET_UP, 'sh'];
    const { stdout } = await project.run(undefined, { prefix });
    const { changed, failed } = recapOf(stdout, 'h1');
    return { changed, failed, calls: project.read('log').match(/^-h -t etc_t /gm)?.length ?? 0 };
  }

  it('is set where the file system keeps contexts', async () => {
    expect(await setContextsIn('labelled')).to.deep.equal({ changed: 3, failed: 0, calls: 4 });
  });

  it('is left alone where the mount decides it, as on NFS, FAT and ramfs', async () => {
    expect(await setContextsIn('fixed')).to.deep.equal({ changed: 2, failed: 0, calls: 0 });
  });
});
