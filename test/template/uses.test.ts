import { expect } from 'chai';
import { missingPlugins } from '../../src/template/analysis/plugin-uses.js';
import { variableUses } from '../../src/template/analysis/variable-uses.js';

describe('missingPlugins', () => {
  it('finds filters, tests and lookups that we lack, and says which are sure to be reached', () => {
    const source =
      "{{ a | one | upper }}{% if a is two %}{{ lookup('three') }}{% endif %}{{ a | map('four') or a | five }}";

    expect(
      missingPlugins(source, 'template').map(({ kind, name, certain }) => ({ kind, name, certain })),
    ).to.have.deep.members([
      { kind: 'filter', name: 'one', certain: true },
      { kind: 'test', name: 'two', certain: true },
      { kind: 'lookup', name: 'three', certain: false },
      { kind: 'filter', name: 'four', certain: false },
      { kind: 'filter', name: 'five', certain: false },
    ]);
  });

  it('leaves a text that does not parse for the run to refuse', () => {
    expect(missingPlugins('a | one |', 'expression')).to.deep.equal([]);
  });

  it('leaves a text that is too deep for the run to refuse', () => {
    expect(missingPlugins(`{% if a %}${'{% elif a | one %}'.repeat(20_000)}{% endif %}`, 'template')).to.deep.equal([]);
  });
});

describe('variableUses', () => {
  for (const [source, names] of [
    ['{{ a.b[c] | default(d, boolean=e) }}', 'a c d e'],
    ['{% for x in a if x %}{{ x }}{{ loop.index }}{% endfor %}{{ x }}', 'a x'],
    ['{% set x = x %}{% set y = 1 %}{{ y }}', 'x'],
    ['{% if a %}{% set y = 1 %}{% endif %}{{ y }}', 'a y'],
    ['{% macro m(x, y=a) %}{{ x }}{{ b }}{% endmacro %}{{ m() }}', 'a b'],
    ["{{ lookup('file', '{{ a }}') }}", 'lookup a'],
  ]) {
    it(`finds ${names} in ${source}`, () => {
      expect([...variableUses(source, 'template')]).to.have.members(names.split(' '));
    });
  }

  it('reads a condition with or without braces', () => {
    expect([...variableUses('a > b', 'expression'), ...variableUses('{{ c }}', 'expression')]).to.deep.equal([
      'a',
      'b',
      'c',
    ]);
  });
});
