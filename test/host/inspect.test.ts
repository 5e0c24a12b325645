import { symlinkSync } from 'node:fs';
import { expect } from 'chai';
import { inspectFile } from '../../src/host/files/inspect.js';
import { Hosts } from '../support/hosts.js';
import { Project } from '../support/project.js';

const FILES = {
  small: 'one\ntwo',
  empty: '',
  binary: Buffer.from([0, 255, 10, 0]),
  large: 'x'.repeat(5000),
  'a\nb *': 'awkward\n',
  'folder/inner': 'inner\n',
};

const OPTIONS = [
  {},
  { content: true },
  { content: 100, checksum: true, follow: true },
  { content: true, orInside: 'inner', wanted: { owner: 'nobody' } },
];

describe('paths that are inspected together', () => {
  const hosts = new Hosts();
  after(() => hosts.close());

  for (const absent of [[], ['missing', 'small/below', 'dangling']]) {
    it(`give what each gives alone, in one round trip, when ${absent.length} are absent`, async () => {
      const project = new Project(FILES);
      symlinkSync('small', project.path('link'));
      symlinkSync('missing', project.path('dangling'));
      const paths = ['folder', 'link', ...absent, ...Object.keys(FILES), 'small'].map((name) => project.path(name));
      let roundTrips = 0;
      const host = hosts.access({ ansible_connection: 'local' }, { onRoundTrip: () => roundTrips++ });
      const looks = OPTIONS.flatMap((options) =>
        paths.map((path) => async () => {
          const file = await inspectFile(host, path, options);
          return { ...file, status: file.status && { ...file.status, accessed: 0 } };
        }),
      );

      const together = await Promise.all(looks.map((look) => look()));

      expect(roundTrips).to.equal(1);
      for (const [index, look] of looks.entries()) expect(together[index]).to.deep.equal(await look());
    });
  }
});
