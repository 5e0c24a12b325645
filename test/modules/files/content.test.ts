import { randomBytes } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { expect } from 'chai';
import { recapOf, Project, ROOT, start } from '../../support/project.js';
import { useFolders } from './folder.js';

const EVERY_BYTE = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
const AWKWARD_NAMES = ['a b', "it's", '-rf', '*', 'é\u{1f600}', 'two\nlines', 'back\\slash', '`id`;"x"', ' end ', '%s'];

describe('content passes through whole', () => {
  const folderWith = useFolders();

  for (const size of [0, 256, 70_000, 9_000_000]) {
    it(`${size} bytes of any value go there by copy, and back by fetch`, async () => {
      const bytes = Buffer.concat([EVERY_BYTE, randomBytes(size)]).subarray(0, size);
      const folder = folderWith({ 'files/source': bytes });
      const there = () => folder.call('copy', { src: 'source', dest: './copy' });
      const back = () => folder.call('fetch', { src: './copy', dest: './back', flat: true });

      const calls = [await there(), await there(), await back(), await back()];

      expect(calls.map(({ result }) => result.changed)).to.deep.equal([true, false, true, false]);
      expect(readFileSync(folder.path('copy')).equals(bytes)).to.equal(true);
      expect(readFileSync(folder.path('back')).equals(bytes)).to.equal(true);
    });
  }

  it('slurp gives every byte', async () => {
    const contents = [EVERY_BYTE, EVERY_BYTE.subarray(1), Buffer.from('\n \\\n\n'), Buffer.from('-n'), Buffer.of(0)];
    for (const bytes of contents) {
      const { result } = await folderWith({ bytes }).call('slurp', { src: './bytes' });

      expect(result.content).to.equal(bytes.toString('base64'));
    }
  });

  it('an edit keeps bytes that are not UTF-8', async () => {
    const folder = folderWith({ f: Buffer.from('caf\xe9\0\xc3\xa9\xff\nk=1\n', 'latin1') });

    await folder.call('lineinfile', { path: './f', regexp: '^k=', line: 'k=2' });
    await folder.call('replace', { path: './f', regexp: '2', replace: '3' });

    expect(readFileSync(folder.path('f'), 'latin1')).to.equal('caf\xe9\0\xc3\xa9\xff\nk=3\n');
  });

  it('lineinfile and replace leave the CRLF of other lines alone', async () => {
    const folder = folderWith({ f: 'a=1\r\nb=1\r\nc=1\r\n' });

    const same = await folder.call('lineinfile', { path: './f', regexp: '^a=', line: 'a=1' });
    await folder.call('lineinfile', { path: './f', regexp: '^b=', line: 'b=2' });
    await folder.call('replace', { path: './f', regexp: '^c=1$', replace: 'c=2' });

    expect(same.result.changed).to.equal(false);
    expect(folder.read('f')).to.equal('a=1\r\nb=2\nc=2\r\n');
  });

  it('awkward names are copied, converge, and are found [needs find]', async () => {
    const folder = folderWith(Object.fromEntries(AWKWARD_NAMES.map((name) => [`files/tree/${name}`, name])));
    const fromHere = () => folder.call('copy', { src: 'tree/', dest: './one' });
    const onHost = () => folder.call('copy', { src: './one/', dest: './two', remote_src: true });

    const calls = [await fromHere(), await fromHere(), await onHost(), await onHost()];
    const { result } = await folder.call('find', { paths: './two', get_checksum: true });

    expect(calls.map((call) => call.result.changed)).to.deep.equal([true, false, true, false]);
    expect(AWKWARD_NAMES.map((name) => folder.read(`two/${name}`))).to.deep.equal(AWKWARD_NAMES);
    expect(result.files.filter((file) => file.checksum).map((file) => file.path)).to.have.members(
      AWKWARD_NAMES.map((name) => folder.path(`two/${name}`)),
    );
  });

  it('vault-encrypted sources are decrypted, unless decrypt is off', async () => {
    const project = new Project({
      password: 'open sesame\n',
      'files/parts/secret': 'sum={{ 1 + 1 }}\n',
      'site.yml': `
        - hosts: h1
          gather_facts: false
          tasks:
            - copy: {src: parts/secret, dest: copied}
            - copy: {src: parts/secret, dest: sealed, decrypt: false}
            - copy: {src: parts/, dest: tree}
            - template: {src: files/parts/secret, dest: rendered}
            - assemble: {src: parts, dest: assembled, remote_src: false}`,
    });
    const password = ['--vault-password-file', 'password'];
    const encrypt = [process.execPath, `${ROOT}/dist/cli/vault.js`, 'encrypt', ...password, 'files/parts/secret'];
    await start(encrypt, { cwd: project.folder }).done;

    const { stdout } = await project.run(['-i', 'inventory', ...password, 'site.yml']);

    expect(recapOf(stdout, 'h1')).to.include({ changed: 5, failed: 0 });
    for (const name of ['copied', 'tree/secret', 'assembled']) expect(project.read(name)).to.equal('sum={{ 1 + 1 }}\n');
    expect(project.read('rendered')).to.equal('sum=2\n');
    expect(project.read('sealed')).to.match(/^\$ANSIBLE_VAULT;/);
  });
});

describe('a write that fails leaves the old file whole, and no draft', () => {
  const folderWith = useFolders();
  const FAULTS: [string, Record<string, unknown>, string, RegExp][] = [
    ['the validator refuses', { validate: 'grep -q never %s' }, '', /failed to validate/],
    ['the validator is missing', { validate: 'no-such-validator %s' }, '', /failed to validate/],
    ['the owner is unknown', { owner: 'no-such-user' }, '', /failed to look up user no-such-user/],
    ['the disk is full', {}, 'head -c 3; echo "No space left on device" >&2; exit 1', /No space left/],
    ['the content is cut short', {}, 'head -c 3', /did not arrive whole/],
  ];

  for (const [fault, args, cat, message] of FAULTS) {
    it(`when ${fault}`, async () => {
      const folder = folderWith({ 'bin/cat': `#!/bin/sh\n${cat}\n` });
      if (cat) folder.shell('chmod +x bin/cat');
      const environment = { PATH: `${folder.path('bin')}:${process.env.PATH}` };
      // At these sizes the old file is summed and the new one goes through `cat`, so only the write meets the fault.
      folder.write({ 'etc/f': 'old\n'.repeat(2000) });

      const { result } = await folder.call(
        'copy',
        { content: 'new\n'.repeat(5000), dest: './etc/f', ...args },
        { environment },
      );

      expect(result).to.include({ failed: true, changed: false });
      expect(result.msg).to.match(message);
      expect(folder.list('etc')).to.deep.equal(['f']);
      expect(folder.read('etc/f')).to.equal('old\n'.repeat(2000));
    });
  }
});

describe('a fired subscriber', () => {
  const folderWith = useFolders();
  const SATISFIED: [string, Record<string, unknown>][] = [
    ['copy', { content: 'k = v\n', dest: './f' }],
    ['template', { src: 'parts/one', dest: './f' }],
    ['assemble', { src: './parts', dest: './f' }],
    ['lineinfile', { path: './f', line: 'k = v' }],
    ['blockinfile', { path: './f', state: 'absent' }],
    ['replace', { path: './f', regexp: 'never' }],
    ['ini_file', { path: './f', option: 'k', value: 'v' }],
  ];

  for (const [module, args] of SATISFIED) {
    it(`${module} rewrites the file that it manages, though that is as wanted`, async () => {
      const folder = folderWith({ f: 'k = v\n', 'parts/one': 'k = v\n' });
      folder.shell('chmod 640 f');
      const inode = () => statSync(folder.path('f')).ino;
      const original = inode();

      const usual = await folder.call(module, args);
      const predicted = await folder.call(module, args, { reapply: true, checkMode: true });
      expect(inode()).to.equal(original);
      const fired = await folder.call(module, args, { reapply: true });

      expect([usual, predicted, fired].map(({ result }) => result.changed)).to.deep.equal([false, true, true]);
      expect(inode()).not.to.equal(original);
      expect([folder.read('f'), folder.mode('f')]).to.deep.equal(['k = v\n', '640']);
      expect(usual.managedFiles).to.deep.equal([folder.path('f')]);
    });
  }

  it('copy with force: false still leaves a file that exists alone', async () => {
    const folder = folderWith({ f: 'mine' });

    await folder.call('copy', { content: 'theirs', dest: './f', force: false }, { reapply: true });

    expect(folder.read('f')).to.equal('mine');
  });
});

describe('hosts that edit one file of one machine at once', () => {
  const folderWith = useFolders();
  const NAMES = ['a', 'b', 'c', 'd'];

  it('keep all their edits', async () => {
    const folder = folderWith();

    await Promise.all(NAMES.map((line) => folder.call('lineinfile', { path: './f', line, create: true })));

    expect(folder.read('f').trim().split('\n')).to.have.members(NAMES);
  });

  it('report one change for the same edit', async () => {
    const folder = folderWith({ f: '' });

    const calls = await Promise.all(
      NAMES.map(() => folder.call('blockinfile', { path: './f', block: 'x', mode: '0600' })),
    );

    expect(calls.filter(({ result }) => result.changed)).to.have.length(1);
  });
});

describe('fetch stays inside its folder', () => {
  const folderWith = useFolders();

  it('refuses a src that climbs out', async () => {
    const folder = folderWith({ secret: 'x' });
    folder.directory('a/b');

    const { result } = await folder.call('fetch', { src: `/..${folder.path('secret')}`, dest: './a/b' });

    expect(result.msg).to.match(/directory traversal/);
    expect(folder.list('a')).to.deep.equal(['b']);
  });

  it('refuses a host name that climbs out', async () => {
    const folder = folderWith({ secret: 'x' });
    folder.directory('a/b');

    const { result } = await folder.call('fetch', { src: './secret', dest: './a/b' }, { hostName: '..' });

    expect(result.msg).to.match(/directory traversal/);
    expect(folder.list('a')).to.deep.equal(['b']);
  });
});
