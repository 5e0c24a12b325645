import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect } from 'chai';
import { useFolders } from '../../modules/files/folder.js';
import { busyBoxApplets } from './busybox.js';

const FIXTURE = `mkdir -p s/app/bin out tmp; cd s; echo r >app/readme; echo x >app/bin/run; echo q >"app/it's é"; ln -s readme app/link
chmod 750 app/bin/run; touch -d 2020-01-01 app/readme app/bin/run app/it*; tar czf ../a.tgz app; tar cJf ../a.txz ./app; zip -qry ../a.zip app`;
const EVERYTHING = ['app', 'app/bin', 'app/bin/run', "app/it's é", 'app/link', 'app/readme'];

for (const tools of ['GNU', 'BusyBox']) {
  describe(`unarchive with the programs of ${tools}`, () => {
    const folderWith = useFolders();

    function setUp() {
      const folder = folderWith();
      folder.shell(FIXTURE);
      const environment = { PATH: tools === 'GNU' ? process.env.PATH : busyBoxApplets(), TMPDIR: folder.path('tmp') };
      const attempt = async (args, options = {}) => {
        const { result } = await folder.call('unarchive', { dest: './out', ...args }, { environment, ...options });
        expect(folder.list('tmp'), 'temporary files').to.deep.equal([]);
        return result;
      };
      const changes = async (args, options = {}) => {
        const result = await attempt(args, options);
        expect(result.failed, result.msg).to.equal(false);
        return result.changed;
      };
      return { folder, attempt, changes };
    }

    for (const src of ['a.tgz', 'a.txz', 'a.zip']) {
      it(`${src} converges, and each kind of damage is mended`, async () => {
        const { folder, changes } = setUp();
        const state = () => folder.shell('cd out/app; cat readme; readlink link; stat -c %a bin/run');
        const damages = [
          'rm readme',
          'echo R >readme; touch -d 2020-01-01 readme',
          'chmod 700 bin/run',
          'ln -sf bin link',
        ];

        expect([await changes({ src }), await changes({ src })]).to.deep.equal([true, false]);
        expect(folder.list('out')).to.deep.equal(EVERYTHING);
        for (const damage of damages) {
          folder.shell(`cd out/app; ${damage}`);
          expect([await changes({ src }), await changes({ src }), state()], damage).to.deep.equal([
            true,
            false,
            'r\nreadme\n750\n',
          ]);
        }
      });

      it(`${src} converges with exclude, an owner and a mode`, async () => {
        const { folder, changes } = setUp();
        const args = { src, exclude: ['*/run'], owner: 'nobody', mode: 'go=' };

        expect([await changes(args), await changes(args)]).to.deep.equal([true, false]);
        expect(folder.list('out')).to.deep.equal(EVERYTHING.filter((name) => name !== 'app/bin/run'));
        expect(folder.shell('cd out; stat -c %U:%a app app/readme')).to.equal('nobody:700\nnobody:600\n');
      });
    }

    it('strips components of what is included', async () => {
      const { folder, changes } = setUp();
      const args = { src: 'a.tgz', include: ['app/bin'], extra_opts: ['--strip-components', '1'] };

      expect([await changes(args), await changes(args)]).to.deep.equal([true, false]);
      expect(folder.list('out')).to.deep.equal(['bin', 'bin/run']);
    });

    it('predicts a zip file in check mode, and writes nothing', async () => {
      const { folder, changes } = setUp();

      expect(await changes({ src: 'a.zip' }, { checkMode: true })).to.equal(true);
      expect(folder.list('out')).to.deep.equal([]);
    });

    it('as a fired subscriber, unpacks in spite of creates', async () => {
      const { folder, changes } = setUp();

      await changes({ src: 'a.tgz', creates: './out' }, { reapply: true });

      expect(folder.list('out')).to.deep.equal(EVERYTHING);
    });

    it('an archive that is cut short changes nothing', async () => {
      const { folder, attempt } = setUp();
      folder.shell('head -c 150 a.tgz >cut.tgz; head -c 500 a.zip >cut.zip');

      for (const src of ['cut.tgz', 'cut.zip'])
        expect((await attempt({ src })).msg).to.match(/^Failed to find handler/);
      expect(folder.list('out')).to.deep.equal([]);
    });

    it('downloads a URL on the host', async () => {
      const { folder, attempt, changes } = setUp();
      const server = createServer((request, response) =>
        request.url === '/a.tgz' ? response.end(readFileSync(folder.path('a.tgz'))) : response.writeHead(404).end(),
      );
      await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
      const from = (name) => ({
        src: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${name}`,
        remote_src: true,
      });
      try {
        expect((await attempt(from('none'))).msg).to.match(/404/);
        expect([await changes(from('a.tgz')), await changes(from('a.tgz'))]).to.deep.equal([true, false]);
        expect(folder.list('out')).to.deep.equal(EVERYTHING);
      } finally {
        server.close();
      }
    });
  });
}
