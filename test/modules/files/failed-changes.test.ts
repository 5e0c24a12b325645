import { statSync } from 'node:fs';
import { expect } from 'chai';
import { useFolders } from './folder.js';

const REFUSED = { validate: 'false %s' };

const UNTOUCHED: [module: string, args: Record<string, unknown>][] = [
  ['copy', { content: 'x', dest: './old', backup: true, ...REFUSED }],
  ['template', { src: 'old', dest: './new', ...REFUSED }],
  ['lineinfile', { path: './old', line: 'x', ...REFUSED }],
  ['blockinfile', { path: './old', block: 'x', ...REFUSED }],
  ['replace', { path: './old', regexp: 'old', replace: 'x', ...REFUSED }],
  ['assemble', { src: './parts', dest: './old', ...REFUSED }],
  ['copy', { content: 'x', dest: './no/such/directory' }],
  ['copy', { content: 'x', dest: './new', owner: 'no-such-user' }],
  ['file', { src: './old', path: './no/link', state: 'link' }],
  ['unarchive', { src: 'old', dest: './parts' }],
  ['uri', { url: 'file:///no/such/file', dest: './new' }],
  ['command', { cmd: 'no-such-program' }],
  ['shell', { cmd: 'touch new', chdir: './no' }],
];

const TOUCHED: [module: string, args: Record<string, unknown>][] = [
  ['copy', { src: 'old', dest: './made/', ...REFUSED }],
  ['lineinfile', { path: './made/new', line: 'x', create: true, ...REFUSED }],
  ['file', { path: './made', state: 'directory', owner: 'no-such-user' }],
];

describe('a change that fails tells whether it left the host as it was', () => {
  const folderWith = useFolders();

  for (const [calls, isUntouched] of [
    [UNTOUCHED, true],
    [TOUCHED, false],
  ] as const) {
    for (const [module, args] of calls) {
      it(`${module} with ${Object.keys(args).join(', ')} ${isUntouched ? 'did' : 'did not'}`, async () => {
        const folder = folderWith({ old: 'old\n', 'parts/a': 'a' });
        const state = () => [...folder.list('.'), folder.read('old')].join();
        const before = state();

        const { result, touchedHost } = await folder.call(module, args);

        expect([result.failed, !touchedHost, state() === before]).to.deep.equal([true, isUntouched, isUntouched]);
      });
    }
  }
});

describe('what would damage a host is refused', () => {
  const folderWith = useFolders();

  it('an edit of a masked unit does not replace /dev/null', async () => {
    const folder = folderWith();
    folder.shell('ln -s /dev/null unit');

    const { result } = await folder.call('lineinfile', { path: './unit', line: 'x' }, { checkMode: true });

    expect(result.msg).to.equal(`refusing to replace /dev/null with a file (${folder.path('unit')})`);
  });

  it('an empty owner or group is an error, as in Ansible', async () => {
    const folder = folderWith({ old: 'old\n' });

    const created = await folder.call('copy', { content: 'x', dest: './new', owner: '' });
    const kept = await folder.call('file', { path: './old', group: '' });

    expect([created.result.msg, kept.result.msg]).to.deep.equal([
      "chown failed: failed to look up user ''",
      "chgrp failed: failed to look up group ''",
    ]);
    expect(statSync(folder.path('new'), { throwIfNoEntry: false })).to.equal(undefined);
  });
});
