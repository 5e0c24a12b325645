import { expect } from 'chai';
import { lazyVariables } from '../../src/template/templater.js';
import { repr } from '../../src/values/print.js';
import { EncryptedText } from '../../src/values/raw-value.js';
import { faultOf, templaterOver } from '../support/templater.js';

describe('variables in templates', () => {
  it('renders only the parts of a dict or list that are read, each once', () => {
    const opened: string[] = [];
    const secret = (name) => new EncryptedText(() => (opened.push(name), name));
    const data = {
      table: new Map([
        ['a', secret('a')],
        ['b', secret('b')],
      ]),
      list: [secret('c'), secret('d')],
    };

    expect(templaterOver('{}', data).render('{{ table.a }}{{ table.a }}{{ list[1] }}{{ list | length }}')).to.equal(
      'aad2',
    );
    expect(opened).to.deep.equal(['a', 'd']);
  });

  it('lets an item of a list refer to a later one', () => {
    expect(templaterOver('list: ["{{ list[1] + 1 }}", "{{ 1 }}"]').shown('{{ list }}')).to.equal('[2, 1]');
  });

  it('neither copies a large list nor walks it a second time', () => {
    let reads = 0;
    const names = Array.from({ length: 10_000 }, (_, index) => `host${index}`);
    const counting = new Proxy(names, { get: (target, key) => (reads++, Reflect.get(target, key)) });
    const forHost = () => templaterOver('all: "{{ groups.all }}"', { groups: new Map([['all', counting]]) });
    forHost().render('{{ groups.all }}');
    reads = 0;

    const { render } = forHost();
    expect(render('{{ all }}') === counting).to.equal(true);
    expect(render('{{ groups.all[0] }} of {{ groups.all | length }}')).to.equal('host0 of 10000');
    expect(reads).to.be.below(50);
  });

  for (const change of [
    'app.ports.append(3)',
    "app['ports']['append'](3)",
    'app.update(ports=[])',
    '(app | dict2items)[0].value.clear()',
    'alias.ports.pop()',
    "lookup('vars', 'app').ports.reverse()",
    'hostvars.h1.app.ports.insert(0, 9)',
  ]) {
    it(`leaves the stored variable as it was after ${change}`, () => {
      const { render, stored, services } = templaterOver('app: {ports: [1, 2]}\nalias: "{{ app }}"');
      const ofHost = lazyVariables({ get: (name) => stored.get(name), names: () => ['app'] }, services);
      stored.set('hostvars', new Map([['h1', ofHost]]));

      expect(render(`{% set result = ${change} %}{{ result is defined }}`)).to.equal(true);
      expect(repr(stored.get('app'))).to.equal("{'ports': [1, 2]}");
    });
  }

  it('changes only its own copy of a long, frozen list', () => {
    const hosts = Object.freeze(Array.from({ length: 500 }, (_, index) => `host${index}`));
    const { render } = templaterOver('{}', { hosts });

    expect([1, 2].map(() => render('{{ hosts.pop() }} {{ hosts | length }}'))).to.deep.equal([
      'host499 499',
      'host499 499',
    ]);
  });

  it('refuses a change through a method whose name is computed', () => {
    const { render, stored } = templaterOver('ports: [1]');

    expect(faultOf(() => render("{{ ports['app' ~ 'end'](2) }}"))).to.include('its name must be written out');
    expect(stored.get('ports')).to.deep.equal([1n]);
  });

  it("renders another host's variable among that host's own", () => {
    const other = templaterOver('name: there\nurl: "http://{{ name }}"');
    const ofOther = lazyVariables(
      { get: (name) => other.stored.get(name), names: () => other.stored.keys() },
      other.services,
    );

    expect(templaterOver('name: here', { other: ofOther }).render('{{ other.url }}')).to.equal('http://there');
  });

  it('gives nothing for omit, and takes it out of lists and dicts', () => {
    const { render, templater } = templaterOver('args: {a: "{{ omit }}", b: [1, "{{ omit }}"]}');

    expect(render('{{ omit }}')).to.equal(undefined);
    expect(repr(templater.variable('args'))).to.equal("{'b': [1]}");
  });
});

describe('what a host printed', () => {
  const output = '{{ 6 * 7 }}';

  for (const source of [
    '{{ output }}',
    '{{ alias }}',
    "{{ lookup('vars', 'output') }}",
    "{{ lookup('list', output) }}",
    "{{ query('list', output, '{{ 1 }}') | first }}",
    '{% set copy %}{{ output }}{% endset %}{{ copy }}',
  ]) {
    it(`stays text in ${source}`, () => {
      expect(templaterOver('alias: "{{ output }}"', { output }).render(source)).to.equal(output);
    });
  }

  it('is not evaluated as a condition', () => {
    const { templater } = templaterOver('rule: 2 > 1', { output: '3 > 1' });

    expect(templater.holds({ source: '{{ rule }}' })).to.equal(true);
    expect(faultOf(() => templater.holds({ source: '{{ output }}' }))).to.include('is never evaluated');
  });

  it('cannot close the quotes around it in a condition', () => {
    const { templater } = templaterOver('{}', { output: "' or 'a" });

    expect(templater.holds({ source: "'{{ output }}' == 'a'" })).to.equal(false);
  });
});

describe('JavaScript', () => {
  const targets = [
    'range',
    "''",
    '[]',
    '{}',
    '1',
    'none',
    'namespace()',
    'range(1)',
    'now()',
    'omit',
    "''.split",
    'self',
  ];
  const names = ['constructor', '__proto__', 'prototype', 'toString', 'length', 'call', 'typeName', '__class__'];

  it('has no property that a template can reach', () => {
    const { render } = templaterOver();
    const paths = targets.flatMap((target) =>
      names.flatMap((name) => [`(${target}).${name}`, `(${target})['${name}']`]),
    );

    expect(
      [...paths, ...names.slice(0, 2), 'process', 'globalThis'].filter((path) => render(`{{ ${path} is defined }}`)),
    ).to.deep.equal([]);
  });

  it('has no property that counts as a filter, a test, a lookup or a tag', () => {
    const { render } = templaterOver();
    const sources = ['{{ 1 | constructor }}', '{{ 1 is toString }}', "{{ lookup('valueOf') }}", '{% constructor %}'];

    for (const source of sources)
      expect(faultOf(() => render(source))).to.match(/No \w+ named|was not found|unexpected tag/);
  });
});
