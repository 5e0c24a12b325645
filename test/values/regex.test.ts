import { expect } from 'chai';
import fc from 'fast-check';
import { compileHostPattern, compilePattern, escapePattern } from '../../src/values/regex.js';
import { backtrack } from '../../src/values/regex/backtrack.js';
import { parsePattern } from '../../src/values/regex/parse.js';
import { translatePattern } from '../../src/values/regex/translate.js';
import { fuzz } from '../support/fuzz.js';

const words = (text: string) => text.trim().split(/\s+/);
const ATOMS = words(
  String.raw`a b A . \d \w \s \W é \n [a-c] [^a] []a] [\w-] (a) (b|) (a|ab) (?:a|b) (?i:a) (?s:.) (?:(a)|b)`,
);
const ANCHORS = words(String.raw`^ $ \A \Z \b \B (?=a) (?!b) (?<=a) (?<!b) |`);
const REPEATS = ['', '', ...words('* + ? *? +? {2} {,2} *+')];
const SYNTAX = words(
  String.raw`( ) [ ] { } , - \ \1 \x4 \N{ (? (?P< n> (?P=n) (?> (?(1) (?# (?i) (?x) (?-i: (?<= 99999999999`,
);

describe("Python's regular expressions", () => {
  it('any text is a pattern or a clear error', () => {
    fuzz([...ATOMS, ...ANCHORS, ...REPEATS, ...SYNTAX], (source) => compilePattern(source).findAll('ab A\n1😀'));
  });

  it('any text is a replacement or a clear error', () => {
    fuzz(words(String.raw`\ \1 \2 \0 \g < > n 1 \n \q \777 a`), (text) =>
      compilePattern('(?P<n>a)').substitute('ba', text),
    );
  });

  it("a pattern that is translated for JavaScript matches as our own matcher, which follows Python's rules, does", () => {
    const pick = (choices: string[]) => fc.constantFrom(...choices);
    const piece = fc.oneof(pick(ANCHORS), {
      weight: 4,
      arbitrary: fc.tuple(pick(ATOMS), pick(REPEATS)).map((parts) => parts.join('')),
    });
    const source = fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(''));
    const text = fc.string({ unit: pick([...'aaabbA1 \n\réÉ😀-']), maxLength: 6 });
    let compared = 0;
    const property = fc.property(source, pick(['', '(?i)', '(?m)', '(?a)']), text, (body, flags, subject) => {
      const parsed = parsePattern(flags + body, '');
      const own = backtrack(parsed, subject, 0, () => true);
      if (own && translatePattern(parsed.root)) compared++;
      expect(compilePattern(flags + body).match(subject)?.groups).to.deep.equal(own?.groups);
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
    expect(compared).to.be.above(300);
  });

  it("flags may stand anywhere in a host's pattern, as in Python 3.10, but not in the controller's", () => {
    const sources = words(String.raw`^(?i)ab x|^a(?i)b \(?i\)|ab [(?i)]|ab []a(?i)]b`);

    expect(sources.map((source) => compileHostPattern(source).search('AB')?.text)).to.deep.equal([
      'AB',
      'AB',
      undefined,
      undefined,
      undefined,
    ]);
    expect(() => compilePattern('^(?i)ab')).to.throw('global flags not at the start');
  });

  it('an escaped text matches itself, whole', () => {
    const property = fc.property(fc.string({ unit: 'binary-ascii' }), (text) => {
      expect(compilePattern(`(?x)${escapePattern(text)}`).fullMatch(text)?.text).to.equal(text);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
