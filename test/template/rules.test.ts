import { expect } from 'chai';
import { trustedText } from '../../src/values/raw-value.js';
import { templaterOver } from '../support/templater.js';

const under = (minor: number, data = {}) => templaterOver('name: web', data, { followed: { minor } });

describe('the rules of a version', () => {
  it('keep the order of numbers in a union up to 2.15', () => {
    expect([14, 16].map((minor) => under(minor).shown('{{ [30, 2] | union([9]) }}'))).to.deep.equal([
      '[30, 2, 9]',
      '[9, 2, 30]',
    ]);
  });

  it("drop the named options of `password` beside a term's own from 2.19 on, and say so", () => {
    const [older, newer] = [under(14), under(20)];
    const source = "{{ lookup('password', '/dev/null length=30', chars='x') == 'x' * 30 }}";

    expect([older.render(source), newer.render(source)]).to.deep.equal([true, false]);
    expect(newer.warnings.join()).to.include('ignores chars');
  });

  it("render a fact's braces up to 2.18 only if the user wrote them", () => {
    const { templater, stored, render } = under(18, { output: '{{ 6 * 7 }}', half: '{' });
    const asFact = (source: string) => {
      stored.set('fact', templater.factValue(templater.resolve(trustedText(source))));
      return render('{{ fact }}');
    };

    expect(asFact("{{ 'a' ~ '/{{ name }}' }}")).to.equal('a/web');
    expect(asFact('{{ output }}')).to.equal('{{ 6 * 7 }}');
    expect(asFact("{{ output ~ '{{ name }}' }}")).to.equal('{{ 6 * 7 }}{{ name }}');
    expect(asFact("{{ half ~ '{{ name }}' }}")).to.equal('{{{ name }}');
  });
});
