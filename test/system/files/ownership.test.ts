import { expect } from 'chai';
import { PODMAN_ENV, startContainer, type Container } from '../../support/lab/index.js';
import { ModuleHost } from '../../support/module.js';
import { Project } from '../../support/project.js';

const SET_UP = {
  'dash and coreutils': 'true',
  "BusyBox's shell and applets": 'busybox --install -s /usr/local/sbin; ln -sf "$(command -v busybox)" /bin/sh',
};

for (const [tools, setUp] of Object.entries(SET_UP)) {
  describe(`owners and permissions, with ${tools}`, () => {
    let node: Container;
    let root: ModuleHost;
    let nobody: ModuleHost;
    const login = (user: string) =>
      new ModuleHost({ ansible_connection: 'podman', ansible_host: node.name, ansible_user: user });
    const shell = async (cmd: string) => {
      const { result } = await root.call('shell', { cmd: `set -e; cd /srv; ${cmd}` });
      expect(result, result.stderr).to.include({ rc: 0 });
      return result.stdout;
    };
    const twice = async (name: string, args: Record<string, unknown>) => {
      const results = [(await root.call(name, args)).result, (await root.call(name, args)).result];
      expect(
        results.map(({ changed }) => changed),
        results[0].msg,
      ).to.deep.equal([true, false]);
    };

    before(async () => {
      Object.assign(process.env, PODMAN_ENV);
      node = await startContainer({ init: ['sleep', 'infinity'] });
      root = login('root');
      await shell(setUp);
      await root.close();
      [root, nobody] = [login('root'), login('nobody')];
    });
    after(async () => {
      await Promise.all([root?.close(), nobody?.close()]);
      await node?.remove();
    });

    it('a rewritten file keeps its owner, group and set-id bits', async () => {
      await shell('echo old >kept; chown daemon:adm kept; chmod 6750 kept');

      await twice('copy', { content: 'new\n', dest: '/srv/kept' });
      await twice('lineinfile', { line: 'more', path: '/srv/kept', validate: 'grep -q more %s' });

      expect(await shell('stat -c %U:%G:%a kept; cat kept')).to.equal('daemon:adm:6750\nnew\nmore');
    });

    it('a new owner does not cost the set-id bit that is wanted', async () => {
      await shell('touch program; chmod 4755 program');

      await twice('file', { path: '/srv/program', owner: 'daemon', mode: '4755' });

      expect(await shell('stat -c %U:%a program')).to.equal('daemon:4755');
    });

    it('every folder that is made gets the owner, by name or by number', async () => {
      await twice('file', { path: '/srv/a/b', state: 'directory', owner: '1234', group: 'adm', mode: '0750' });

      expect(await shell('stat -c %u:%G:%a . a a/b')).to.equal('0:root:755\n1234:adm:750\n1234:adm:750');
    });

    it('recurse without follow leaves alone what links lead to', async () => {
      await shell('mkdir -p tree/sub; touch tree/sub/f outside; ln -s ../outside tree/link');

      await twice('file', { path: '/srv/tree', recurse: true, follow: false, owner: 'daemon', mode: 'go=' });

      expect(await shell('stat -c %U:%a tree/sub/f tree/link outside')).to.equal('daemon:600\ndaemon:777\nroot:644');
    });

    it('an edit through a link that leads nowhere makes the file beside the link', async () => {
      await shell('mkdir links; ln -s second links/first; ln -s made links/second');

      await twice('lineinfile', { path: '/srv/links/first', line: 'x', create: true });

      expect(await shell('cat links/made')).to.equal('x');
    });

    it("a user writes into a file in another's folder only with unsafe_writes", async () => {
      await shell('echo old >shared; chmod 666 shared');
      const args = { content: 'new', dest: '/srv/shared' };

      const refused = await nobody.call('copy', args);
      expect([refused.result.msg, await shell('cat shared')]).to.deep.equal(['Destination /srv not writable', 'old']);
      await nobody.call('copy', { ...args, unsafe_writes: true });

      expect(await shell('stat -c %U:%a shared; cat shared')).to.equal('root:666\nnew');
    });

    it('a file that the user may not read is not taken for a missing one', async () => {
      await shell('mkdir -m 777 open; echo secret >open/f; chmod 600 open/f');

      const edit = await nobody.call('lineinfile', { path: '/srv/open/f', line: 'x', create: true });
      const copy = await nobody.call('copy', { dest: '/srv/open/f', content: 'x' });

      expect([edit.result.failed, copy.result.failed, await shell('cat open/f')]).to.deep.equal([true, true, 'secret']);
    });

    it('what is below a directory that the user may not enter is not taken for absent', async () => {
      await shell('mkdir -p shut/deep; touch shut/deep/f; chmod 700 shut; ln -s shut/deep/f way-in');

      const calls = [
        await nobody.call('file', { path: '/srv/shut/deep/f', state: 'absent' }),
        await nobody.call('stat', { path: '/srv/shut/deep/f' }),
        await nobody.call('stat', { path: '/srv/way-in', follow: true }),
        await nobody.call('wait_for', { path: '/srv/shut/deep/f', state: 'absent' }),
      ];

      for (const { result } of calls) expect(result.msg).to.match(/Permission denied$/);
    });

    it('find names the directories and files that it could not read, and gives the rest', async () => {
      await shell('mkdir -p logs/shut; echo x >logs/a; echo x >logs/b; chmod 700 logs/shut logs/b');

      const { result } = await nobody.call('find', { paths: '/srv/logs', recurse: true, contains: 'x' });

      expect(result.files.map(({ path }) => path)).to.deep.equal(['/srv/logs/a']);
      expect(result.skipped_paths).to.deep.equal({
        '/srv/logs': 'Failed to read the file /srv/logs/b: Permission denied',
        '/srv/logs/shut': 'Permission denied',
      });
    });

    it('the new files of a copied directory get their owner, mode, and the group that their directory hands on', async () => {
      await shell('mkdir handed; chgrp adm handed; chmod 2755 handed');
      const source = new Project({ 'tree/a': 'a', 'tree/sub/b': 'b' }).path('tree');

      await twice('copy', { src: `${source}/`, dest: '/srv/handed', owner: 'daemon', mode: '4750' });

      expect(await shell('cd handed; ls -A; stat -c %U:%G:%a a sub/b')).to.equal(
        'a\nsub\ndaemon:adm:4750\ndaemon:adm:4750',
      );
    });
  });
}
