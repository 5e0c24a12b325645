import { expect } from 'chai';
import { faultOf, templaterOver } from '../support/templater.js';

describe('conditions', () => {
  const yaml = 'name: web\nports: []\nready: false';

  for (const [source, holds, warning] of [
    ["name == 'web'", true],
    ['{{ ready }}', false],
    ["'{{ name }}' == 'web'", true],
    ['name', true, "a value of type 'str', not a boolean"],
    ['ports', false, "a value of type 'list', not a boolean"],
    ['none', false, "a value of type 'NoneType', not a boolean"],
    [' ', true, 'is empty'],
    ['{{ none }}', true, 'is empty'],
  ]) {
    it(`"${source}" is ${holds}, ${warning ? 'with' : 'without'} a warning`, () => {
      const { templater, warnings } = templaterOver(yaml);

      expect(templater.holds({ source })).to.equal(holds);
      expect(warnings.map((message) => message.includes(warning))).to.deep.equal(warning ? [true] : []);
    });
  }

  const under = (followed = {}, data = {}) =>
    templaterOver(`${yaml}\ncount: 2\nrule: count > 1`, data, { followed: { minor: 20, ...followed } });

  for (const minor of [16, 20]) {
    it(`fail on text that spells false under 2.${minor}, unless broken ones are allowed`, () => {
      for (const wipe of ['false', 'No', 'OFF', '0', 'False\n']) {
        expect(faultOf(() => under({ minor }, { wipe }).templater.holds({ source: 'wipe' }))).to.include(
          'spells false',
        );
        const { templater, warnings } = under({ minor, allowBrokenConditionals: true }, { wipe });
        expect([templater.holds({ source: 'wipe' }), warnings]).to.deep.equal([true, []]);
      }
    });
  }

  it('must give a boolean where broken ones are forbidden, or where the followed version is to be strict', () => {
    for (const followed of [{ allowBrokenConditionals: false }, { strictConditions: true }]) {
      expect(faultOf(() => under(followed).templater.holds({ source: 'ports' }))).to.include('not a boolean');
      expect(faultOf(() => under(followed).templater.holds({ source: '' }))).to.include('is empty');
    }
    const { templater, warnings } = under({ minor: 18, strictConditions: true });
    expect([templater.holds({ source: 'name' }), warnings]).to.deep.equal([true, []]);
  });

  it("are first rendered to code under 2.18, in which a host's text can be one word at most", () => {
    const { templater } = under({ minor: 18 }, { size: '12', output: "lookup('pipe', 'false')", all: ["' or '"] });
    const sources = ['{{ count }} > 2', '{{ size }} > 2', '{{ rule }}', "'{{ output }}' == 'a'"];

    expect(sources.map((source) => templater.holds({ source }))).to.deep.equal([false, true, true, false]);
    for (const source of ['{{ output }}', '{{ output }} == 1', '{{ count }} in {{ all }}']) {
      expect(
        faultOf(() => templater.holds({ source })),
        source,
      ).to.include('never evaluated');
    }
  });

  it('refuse braces around a part', () => {
    expect(faultOf(() => templaterOver(yaml).templater.holds({ source: "{{ name }} == 'web'" }))).to.include(
      'hint: this is code already, so write it without {{ }}',
    );
  });
});
