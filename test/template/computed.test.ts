import { expect } from 'chai';
import { createTemplater, lazyVariables } from '../../src/template/templater.js';
import { trustedText } from '../../src/values/raw-value.js';
import { Project } from '../support/project.js';
import { templaterOver } from '../support/templater.js';

const SLOW = '{% if range(20000) | sum %}{% endif %}';

/** Each rendering of `SLOW` takes one branch. */
function counting(yaml: string, given = {}) {
  const renderings = { count: 0 };
  const onBranch = () => renderings.count++;
  return { renderings, ...templaterOver(yaml.replaceAll('SLOW', SLOW), {}, { onBranch, ...given }) };
}

const repeated = <Result>(work: () => Result) => Array.from({ length: 10 }, work).at(-1);

for (const minor of [16, 20]) {
  describe(`a computed variable under 2.${minor}`, () => {
    const followed = { minor };

    it('is computed again only when what it read has changed, however indirectly', () => {
      const yaml = 'all: "SLOW{{ [inner, late | default(0)] }}"\ninner: {key: "a{{ base }}"}\nbase: 1\nother: 1';
      const { renderings, shown, stored } = counting(yaml, { followed });

      expect(repeated(() => shown('{{ all }}'))).to.equal("[{'key': 'a1'}, 0]");
      stored.set('other', 2n);
      shown('{{ all }}');
      expect(renderings.count).to.equal(2);
      stored.set('base', 2n);
      expect(repeated(() => shown('{{ all }}'))).to.equal("[{'key': 'a2'}, 0]");
      stored.set('late', 3n);
      expect(shown('{{ all }}')).to.equal("[{'key': 'a2'}, 3]");
    });

    it('is not changed by a template that appends to it', () => {
      const { shown } = counting('all: "SLOW{{ [1] }}"', { followed });
      expect(repeated(() => shown('{% set _ = all.append(2) %}{{ all }}'))).to.equal('[1, 2]');
    });

    it('is computed each time if it has an effect', () => {
      const project = new Project();
      const yaml = `logged: "SLOW{{ [lookup('pipe', 'echo >> log')] }}"\ndice: "SLOW{{ (2**60) | random }}"`;
      const { render } = counting(yaml, { followed, cwd: project.folder });

      repeated(() => render('{{ logged }}'));

      expect(project.read('log')).to.have.length(10);
      expect(new Set(Array.from({ length: 10 }, () => render('{{ dice }}'))).size).to.be.above(5);
    });

    it("is each host's own, and follows other hosts' variables", () => {
      const { services, stored } = counting('own: "SLOW{{ name }}-{{ peer.name }}"', { followed });
      const peer = new Map([['name', 'p']]);
      stored.set('peer', lazyVariables({ get: (name) => peer.get(name), names: () => peer.keys() }, services));
      const hosts = ['a', 'b'].map((host) =>
        createTemplater({ get: (name) => (name === 'name' ? host : stored.get(name)), names: () => [] }, services),
      );
      const ofAll = () => hosts.map((host) => host.resolve(trustedText('{{ own }}')));

      expect(repeated(ofAll)).to.deep.equal(['a-p', 'b-p']);
      peer.set('name', 'q');
      expect(ofAll()).to.deep.equal(['a-q', 'b-q']);
    });
  });
}

describe('a part of a computed variable', () => {
  it('is not looked up unless it is read', () => {
    const project = new Project();
    const yaml = `alias: "SLOW{{ parts }}"\nparts: {used: 1, unused: "{{ lookup('pipe', 'echo >> log') }}"}`;
    const { render } = counting(yaml, { cwd: project.folder });

    expect(repeated(() => render('{{ alias.used }}'))).to.equal(1n);
    render('{{ alias.unused }}');
    expect(project.read('log')).to.have.length(1);
  });
});
