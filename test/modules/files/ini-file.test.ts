import { expect } from 'chai';
import { useFolders } from './folder.js';

const CASES: [rule: string, args: Record<string, unknown>, before: string, after: string][] = [
  [
    'a value without an option leaves a section that exists',
    { section: 'a', value: '1' },
    '[a]\nk = 2\n',
    '[a]\nk = 2\n',
  ],
  ['removing what has no section keeps the first heading', { state: 'absent' }, 'j = 1\n[a]\nk = 2\n', '[a]\nk = 2\n'],
  [
    'ignore_spaces keeps a line that differs only in them',
    { section: 'a', option: 'k', value: '1', ignore_spaces: true },
    '[a]\nk=1\n',
    '[a]\nk=1\n',
  ],
  [
    'without modify_inactive_option a comment stays one',
    { section: 'a', option: 'k', value: '1', modify_inactive_option: false },
    '[a]\n#k = 2\n',
    '[a]\nk = 1\n#k = 2\n',
  ],
  [
    'section_has_values picks among sections of one name',
    { section: 'peer', option: 'port', value: '2', section_has_values: [{ option: 'id', value: 'b' }] },
    '[peer]\nid = a\n[peer]\nid = b\n',
    '[peer]\nid = a\n[peer]\nid = b\nport = 2\n',
  ],
  [
    'section_has_values marks a section that it has to add',
    { section: 'peer', option: 'port', value: '2', section_has_values: [{ option: 'id', value: 'b' }] },
    '[peer]\nid = a\n',
    '[peer]\nid = a\n[peer]\nid = b\nport = 2\n',
  ],
];

describe('ini_file, where community.general 6 is at fault or lacks the argument', () => {
  const folderWith = useFolders();

  for (const [rule, args, before, after] of CASES) {
    it(rule, async () => {
      const folder = folderWith({ f: before });
      const edit = async () => (await folder.call('ini_file', { path: './f', ...args })).result;

      expect(await edit()).to.include({ failed: false, changed: before !== after });
      expect(await edit()).to.include({ failed: false, changed: false });
      expect(folder.read('f')).to.equal(after);
    });
  }

  it('follow writes through a link, which is otherwise replaced', async () => {
    const folder = folderWith({ one: '[a]\n', two: '[a]\n' });
    folder.shell('ln -s one followed; ln -s two replaced');
    const option = { section: 'a', option: 'k', value: '1' };

    await folder.call('ini_file', { path: './followed', follow: true, ...option });
    await folder.call('ini_file', { path: './replaced', ...option });

    expect(['one', 'two', 'replaced'].map((name) => folder.read(name))).to.deep.equal([
      '[a]\nk = 1\n',
      '[a]\n',
      '[a]\nk = 1\n',
    ]);
  });
});
