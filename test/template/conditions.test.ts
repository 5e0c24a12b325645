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

  it('refuse braces around a part', () => {
    expect(faultOf(() => templaterOver(yaml).templater.holds({ source: "{{ name }} == 'web'" }))).to.include(
      'hint: this is code already, so write it without {{ }}',
    );
  });
});
