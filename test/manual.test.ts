import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { ROOT } from './support/project.js';

const PAGES = [
  'README.md',
  'CHANGELOG.md',
  'CONTRIBUTING.md',
  'ansible-compat.md',
  'test/conformance/README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

const proseOf = (path: string) => readFileSync(path, 'utf8').replace(/^```[^]*?^```/gm, '');

const anchorsOf = (path: string) =>
  Array.from(proseOf(path).matchAll(/^#+ (.*)/gm), ([, title = '']) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

describe('the manual', () => {
  for (const page of PAGES) {
    it(`has no broken link in ${page}`, () => {
      const path = join(ROOT, page);
      const links = proseOf(path)
        .replace(/`[^`\n]*`/g, '')
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g);

      const broken = [...links].filter(([, file, anchor]) => {
        const target = file ? join(dirname(path), file) : path;
        return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
      });

      expect(broken.map(([link]) => link)).to.deep.equal([]);
    });
  }
});
