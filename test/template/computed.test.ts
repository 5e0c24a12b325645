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

for (const minor of [16, 20]) {
  describe(`a template file under 2.${minor}`, () => {
    /** Each rendering of `COUNTED` asks for one setting. */
    function fileOf(text: string, yaml = '{}', given = {}) {
      const renderings = { count: 0 };
      const setting = (name) => (name === 'COUNTED' ? (renderings.count++, '') : undefined);
      const write = (source) =>
        project.write({ 'a.j2': source.replace('COUNTED', `${SLOW}{{ q('config', 'COUNTED')[0] }}`) });
      const project = new Project();
      write(text);
      const over = templaterOver(yaml, {}, { followed: { minor }, cwd: project.folder, setting, ...given });
      const path = project.path('a.j2');
      return { ...over, renderings, write, path, rendered: () => over.templater.renderFile(path) };
    }

    it('is rendered again only when it, or what it read, has changed', () => {
      const { renderings, rendered, stored, write } = fileOf('COUNTEDa{{ port }}', 'port: 1');

      expect(repeated(rendered)).to.equal('a1');
      expect(renderings.count).to.equal(1);
      stored.set('port', 2n);
      expect(rendered()).to.equal('a2');
      write('COUNTEDb{{ port }}');
      expect(rendered()).to.equal('b2');
    });

    it('is rendered each time if it has an effect, or if branches are counted', () => {
      const files = [
        fileOf('COUNTED{{ 9 | random }}'),
        fileOf('COUNTED{{ now() }}'),
        fileOf('COUNTED', '{}', { onBranch() {} }),
      ];
      for (const { rendered } of files) repeated(rendered);
      expect(files.map(({ renderings }) => renderings.count)).to.deep.equal([10, 10, 10]);
    });

    it('sees a change to a value that another template lends it', () => {
      const { render, path } = fileOf('COUNTED<{{ state.n }}>');
      const look = `{{ lookup('template', '${path}', template_vars={'state': state}) }}`;
      expect(render(`{% set state = namespace(n=1) %}${look}{% set state.n = 2 %}${look}`)).to.equal('<1><2>');
    });

    it('stays text for a file after a lookup has read it as data', () => {
      const { rendered, templater, path } = fileOf('COUNTED[1,2]');
      repeated(() => templater.fileValue(path));
      expect(rendered()).to.equal('[1,2]');
    });
  });
}

describe('what was worked out from hostvars', () => {
  const over = (expression: string) => `${SLOW}{% for peer in groups.all %}{{ ${expression} }};{% endfor %}`;
  const expecting = (text: string) => ({
    assert: { that: [`lookup('template', 'peers.j2') == '${text}'`, `peers == '${text}'`] },
  });

  async function play(expression: string, tasks: object[]) {
    const project = new Project({
      inventory: 'a ansible_connection=local\nb ansible_connection=local',
      'group_vars/all.json': JSON.stringify({ address: "{{ port | default('none') }}", peers: over(expression) }),
      'peers.j2': over(expression),
      'more.yml': 'port: included',
      'site.yml': JSON.stringify([{ hosts: 'all', gather_facts: false, tasks }]),
    });
    const { code, stdout, stderr } = await project.run();
    expect(code, stdout + stderr).to.equal(0);
  }

  it('follows each way in which a variable that it read, however indirectly, can change', () =>
    play('hostvars[peer].address', [
      expecting('none;none;'),
      { set_fact: { other: 1 } },
      { include_vars: 'more.yml' },
      expecting('included;included;'),
      { set_fact: { port: 'set' }, when: "inventory_hostname == 'b'" },
      expecting('included;set;'),
      { add_host: { name: 'c', port: 'added' } },
      expecting('added;included;set;'),
    ]));

  it('follows new variables once it has listed their names', () =>
    play("hostvars[peer] | select('match', 'own_') | list | length", [
      expecting('0;0;'),
      { debug: {}, register: 'own_result' },
      expecting('1;1;'),
    ]));
});
