import { expect } from 'chai';
import { useFolders } from './folder.js';

const numbered = (count: number) => Array.from({ length: count }, (_, number) => `key${number} = é\n`);

describe('inputs that are taken a part at a time', () => {
  const folderWith = useFolders();

  it('lineinfile edits the right lines of a long file', async () => {
    const lines = numbered(20_000);
    const folder = folderWith({ f: lines.join('') });

    await folder.call('lineinfile', { path: './f', regexp: '^key1\\d{3} ', line: 'last match' });
    await folder.call('lineinfile', { path: './f', insertbefore: '^key15', firstmatch: true, line: 'before' });
    await folder.call('lineinfile', { path: './f', insertafter: '^key17000 ', line: 'after' });
    const { result } = await folder.call('lineinfile', { path: './f', regexp: '7 =', state: 'absent' });

    const edited = lines.with(1999, 'last match\n').toSpliced(17_001, 0, 'after\n').toSpliced(15, 0, 'before\n');
    expect(folder.read('f')).to.equal(edited.filter((line) => !line.includes('7 =')).join(''));
    expect(result.found).to.equal(2000);
  });

  it('find with contains tells apart files that are read together, and reads a large one to its end [needs find]', async () => {
    const small = Array.from({ length: 300 }, (_, number) => [
      `tree/${number}`,
      number % 100 === 7 ? 'x\nneedle' : 'nee',
    ]);
    const long = numbered(200_000).join('');
    const folder = folderWith({
      ...Object.fromEntries(small),
      'tree/empty': '',
      'tree/long': `${long}needle`,
      'tree/longer': long,
    });

    const { result } = await folder.call('find', { paths: './tree', contains: 'needle' });

    expect(result.files.map(({ path }) => path.split('/').at(-1)).sort()).to.deep.equal(['107', '207', '7', 'long']);
  });

  it("find matches names as Python does, though the host's find sifts them first [needs find]", async () => {
    const folder = folderWith({ 'tree/é.log': '', 'tree/a\\b': '', 'tree/[x': '', 'tree/^': '', 'tree/sub/b': '' });
    const found = async (pattern: string) => {
      const { result } = await folder.call('find', { paths: './tree', patterns: [pattern], recurse: true });
      expect(result.examined).to.equal(6);
      return result.files.map(({ path }) => path.split('/').at(-1)).join();
    };

    const patterns = ['?.log', 'a\\b', '[x', '[^a]', '[!a^]', 'sub'];
    expect(await Promise.all(patterns.map(found))).to.deep.equal(['é.log', 'a\\b', '[x', '^', 'b', '']);
    const { result } = await folder.call('find', { paths: './tree', patterns: ['é', '.[bx]?[b]?$'], use_regex: true });
    expect(result.files.map(({ path }) => path.split('/').at(-1)).sort()).to.deep.equal(['[x', '^', 'é.log']);
  });
});
