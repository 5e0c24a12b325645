import { expect } from 'chai';
import { Project } from '../../support/project.js';
import { useFolders } from './folder.js';

const WATCHED =
  'stat cat dd sha1sum md5sum readlink id getent find date lsattr file mv cp rm ln chmod chown mkdir rmdir touch od tar gzip';

type Cost = [roundTrips: number, programs: string];

const CALLS: [module: string, args: Record<string, unknown>, converged: Cost, first?: Cost][] = [
  ['file', { path: './new', state: 'directory', mode: '0750' }, [1, 'stat'], [2, 'mkdir chmod stat']],
  ['file', { path: './link', src: './old', state: 'link' }, [1, 'readlink stat'], [2, 'ln stat']],
  ['file', { path: './old', state: 'absent' }, [1, ''], [2, 'stat rm']],
  ['file', { path: './old', mode: '0600' }, [1, 'stat'], [2, 'stat chmod stat']],
  ['file', { path: './tree', mode: 'go=', recurse: true }, [1, 'find stat stat']],
  ['copy', { content: 'x', dest: './new', mode: '0644' }, [1, 'stat'], [2, 'chmod stat mv']],
  ['copy', { content: 'x'.repeat(1000), dest: './old' }, [1, 'stat cat']],
  ['copy', { content: 'x'.repeat(5000), dest: './old' }, [1, 'stat sha1sum'], [2, 'stat cp stat mv']],
  ['copy', { content: 'x', dest: './old', force: false }, [1, 'stat']],
  ['copy', { src: './old', dest: './new', remote_src: true }, [1, 'stat sha1sum stat']],
  ['copy', { src: 'tree', dest: './copies' }, [1, 'stat sha1sum stat']],
  [
    'copy',
    { src: 'tree', dest: './copies', mode: '0600' },
    [1, 'stat sha1sum stat'],
    [4, 'stat mkdir mkdir mkdir mkdir chmod mv mv rmdir'],
  ],
  ['template', { src: 'old', dest: './new', mode: '0644' }, [1, 'stat'], [2, 'chmod stat mv']],
  ['lineinfile', { path: './old', line: 'x', mode: '0644' }, [1, 'stat']],
  ['blockinfile', { path: './old', block: 'x' }, [1, 'stat'], [2, 'stat cp stat mv']],
  ['replace', { path: './old', regexp: 'old', replace: 'x' }, [1, 'stat']],
  ['ini_file', { path: './old', section: 's', option: 'k', value: 'v' }, [1, 'stat']],
  ['assemble', { src: './tree', dest: './new' }, [1, 'stat cat stat sha1sum']],
  ['stat', { path: './old' }, [1, 'file lsattr stat sha1sum']],
  ['stat', { path: './old', get_checksum: false, get_mime: false, get_attributes: false }, [1, 'stat']],
  ['stat', { path: './none' }, [1, '']],
  ['slurp', { src: './old' }, [1, 'stat']],
  ['find', { paths: './tree' }, [1, 'find stat']],
  ['find', { paths: './tree', patterns: 'a*', recurse: true }, [1, 'find find stat']],
  ['find', { paths: './tree', patterns: 'a.*', use_regex: true }, [2, 'find find stat']],
  ['find', { paths: './tree', contains: 'd', recurse: true }, [2, 'find stat cat dd']],
  ['fetch', { src: './old', dest: './fetched' }, [1, 'stat sha1sum'], [2, 'stat sha1sum cat']],
  ['unarchive', { src: './tree.tar', dest: './tree', creates: './tree/a' }, [1, '']],
];

describe('what a file module costs on the host', () => {
  const folderWith = useFolders();
  let programs: ReturnType<typeof folderWith>;

  before(() => {
    programs = folderWith();
    programs.shell(`for name in ${WATCHED}; do
      printf '#!/bin/sh\\necho %s >>"$PROGRAM_LOG"\\nexec %s "$@"\\n' $name "$(command -v $name || echo false)" >$name; chmod +x $name
    done`);
  });

  for (const [module, args, converged, first] of CALLS) {
    const needs = converged[1].includes('find') ? ' [needs find]' : '';
    it(`${module} with ${Object.keys(args).join(', ')}: converged, ${converged[1] || 'no program'}${needs}`, async () => {
      const folder = folderWith({ old: 'old\n', 'tree/a': 'a', 'tree/b': 'b', 'tree/c/d': 'd' });
      const measure = async (): Promise<Cost> => {
        folder.write({ log: '' });
        // No other program can be found, so none goes uncounted.
        const environment = { PATH: programs.folder, PROGRAM_LOG: folder.path('log') };
        const { result, roundTrips } = await folder.call(module, args, { environment });
        expect(result.failed, result.msg).to.equal(false);
        // The two programs of a pipe start in either order.
        return [roundTrips, folder.read('log').trim().replaceAll('\n', ' ').replace('dd cat', 'cat dd')];
      };

      const costs = [await measure(), await measure()];

      expect(costs[1]).to.deep.equal(converged);
      if (first) expect(costs[0]).to.deep.equal(first);
    });
  }

  it('a first copy of many small files: one round trip and three programs for each 250', async () => {
    const folder = folderWith(Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`many/${n}`, `${n}\n`])));
    const environment = { PATH: programs.folder, PROGRAM_LOG: folder.path('log') };

    const { roundTrips } = await folder.call('copy', { src: 'many/', dest: './copies' }, { environment });

    expect([roundTrips, folder.read('log').trim().replaceAll('\n', ' ')]).to.deep.equal([
      5,
      'stat mkdir mkdir mv rmdir mkdir mv rmdir',
    ]);
    expect(folder.list('copies').map((name) => folder.read(`copies/${name}`))).to.deep.equal(
      folder.list('many').map((name) => `${name}\n`),
    );
  });

  it('a converged loop: one stat for all items', async () => {
    const project = new Project({ a: 'a', b: 'b', c: 'c' });
    const environment = { PATH: programs.folder, PROGRAM_LOG: project.path('log') };
    const task = { copy: { content: '{{ item }}', dest: './{{ item }}' }, loop: ['a', 'b', 'c', 'a'], environment };
    project.write({ 'site.yml': JSON.stringify([{ hosts: 'h1', gather_facts: false, tasks: [task] }]) });

    await project.run(['-i', 'inventory', 'site.yml']);

    expect(project.read('log')).to.equal('stat\n');
  });
});
