import { expect } from 'chai';
import { parsePattern } from '../../src/values/regex/parse.js';
import { longestQuickText, sampledCharacters } from '../../src/values/regex/worst-case.js';

const quickUpTo = (source: string) => longestQuickText(parsePattern(source, '').root, 1e8, sampledCharacters(source));

describe('the worst case of a pattern', () => {
  it('lets ordinary ones run unwatched on lines of ordinary length', () => {
    const ordinary = [
      /^#?\s*Port\s+.*$/,
      /^(\d+)(\.\d+)*$/,
      /(\s+\S+)*$/,
      /^(yes|no|on|off)\b/,
      /^(\w+)=(.*)$/,
      /^(?:(?!a).)*$/,
    ];
    for (const { source } of ordinary) expect(quickUpTo(source), source).to.be.above(500);
  });

  it('is exponential where a repeat can split one text in several ways', () => {
    const runaway = [
      /^(\w+\s?)+$/,
      /(a|a)*b/,
      /(a|ab|b)*c/,
      /(a*)*b/,
      /(.*,){50}x/,
      /(é+\w)+!/,
      /(a?){60}a{60}/,
      /(?=(a+)+b)/,
    ];
    for (const { source } of runaway) expect(quickUpTo(source), source).to.be.below(20);
  });
});
