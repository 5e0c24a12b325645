import { chmodSync } from 'node:fs';
import { expect } from 'chai';
import { useFolders } from './folder.js';

const FIXTURE =
  'ln -s old link; ln -s a tree/link; cp -a tree copies; tar cf tree.tar tree; mkdir out; tar xf tree.tar -C out';

/** Each of these would be `ok`, or find nothing, if the program's silence were taken for an answer. */
const CALLS: [broken: string, module: string, args: Record<string, unknown>][] = [
  ['stat', 'file', { path: './old', state: 'absent' }],
  ['stat', 'stat', { path: './old' }],
  ['stat', 'lineinfile', { path: './old', line: 'old', state: 'absent' }],
  ['stat', 'copy', { content: 'x', dest: './old', force: false }],
  ['stat', 'wait_for', { path: './old', state: 'absent' }],
  ['stat', 'fetch', { src: './old', dest: './fetched', fail_on_missing: false }],
  ['stat', 'assemble', { src: './tree', dest: './new' }],
  ['stat', 'find', { paths: './tree' }],
  ['find', 'find', { paths: './tree', patterns: 'a' }],
  ['find', 'file', { path: './tree', recurse: true, mode: 'u+r' }],
  ['date', 'find', { paths: './tree', age: '-1d' }],
  ['cat', 'find', { paths: './tree', contains: 'a' }],
  ['sha1sum', 'find', { paths: './tree', get_checksum: true }],
  ['sha1sum', 'copy', { src: './tree/', dest: './copies', remote_src: true }],
  ['readlink', 'copy', { src: './tree/', dest: './copies', remote_src: true }],
  ['readlink', 'lineinfile', { path: './link', line: 'old' }],
  ['readlink', 'stat', { path: './link' }],
  ['lsattr', 'file', { path: './old', attributes: '-i' }],
  ['id', 'unarchive', { src: './tree.tar', dest: './out', remote_src: true }],
];

describe('a probe of the host that fails is an error', () => {
  const folderWith = useFolders();

  for (const [broken, module, args] of CALLS) {
    const needs = module === 'find' || args.recurse || args.src === './tree/' ? ' [needs find]' : '';
    it(`${module} with ${Object.keys(args).join(', ')}, where ${broken} fails${needs}`, async () => {
      const program = '#!/bin/sh\necho "out of order: No such file or directory" >&2; exit 1\n';
      const folder = folderWith({ old: 'old\n', 'tree/a': 'a', [`bin/${broken}`]: program });
      chmodSync(folder.path(`bin/${broken}`), 0o755);
      folder.shell(FIXTURE);

      const { result } = await folder.call(module, args, {
        environment: { PATH: `${folder.path('bin')}:${process.env.PATH}` },
      });

      expect(result.failed).to.equal(true);
      expect(result.msg).to.contain('out of order');
    });
  }

  it('a tar that cannot compare does not pass for one that found no difference', async () => {
    const folder = folderWith({ old: 'old\n', 'tree/a': 'a' });
    folder.shell(`${FIXTURE}; mkdir bin
      printf '#!/bin/sh\\n[ "$1" != --diff ] || { echo out of order >&2; exit 2; }\\nexec %s "$@"\\n' "$(command -v tar)" >bin/gtar; chmod +x bin/gtar`);
    const environment = { PATH: `${folder.path('bin')}:${process.env.PATH}` };

    const { result } = await folder.call('unarchive', { src: 'tree.tar', dest: './out' }, { environment });

    expect(result.msg).to.match(/^comparing .* failed: out of order$/);
  });

  it('why a path is missing is told without any program', async () => {
    const folder = folderWith({ old: 'old\n' });
    const stat = async (path: string) => {
      const { result } = await folder.call('stat', { path }, { environment: { PATH: '/nowhere' } });
      return result.msg ?? result.stat;
    };

    expect([await stat('./no/such/path'), await stat('./old/x/y')]).to.deep.equal([
      { exists: false },
      'Not a directory',
    ]);
  });

  it('a loop of symlinks is an error, and a symlink that leads nowhere is not', async () => {
    const folder = folderWith();
    folder.shell('ln -s loop loop; ln -s no/where dangling');
    const stat = async (path: string) => {
      const { result } = await folder.call('stat', { path, follow: true });
      return result.msg ?? result.stat.exists;
    };

    expect([
      await stat('./loop'),
      await stat('./loop/x'),
      await stat('./dangling'),
      await stat('./dangling/x'),
    ]).to.deep.equal(['Too many levels of symbolic links', 'Too many levels of symbolic links', false, false]);
  });
});
