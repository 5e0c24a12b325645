import { expect } from 'chai';
import fc from 'fast-check';
import { VersionedDict } from '../../src/values/versioned-dict.js';
import { templaterOver } from '../support/templater.js';

describe('a dict that shares its entries', () => {
  it('is as a copy would be, whichever earlier one it was made from', () => {
    const step = fc.tuple(fc.nat(3), fc.array(fc.tuple(fc.constantFrom(...'abcdefgh'), fc.bigInt()), { maxLength: 3 }));
    const property = fc.property(fc.array(step), (steps) => {
      const pairs = [{ shared: new Map(), copy: new Map() }];
      for (const [back, added] of steps) {
        const { shared, copy } = pairs.at(-1 - back) ?? pairs[0];
        pairs.push({ shared: VersionedDict.of(shared, new Map(added)), copy: new Map([...copy, ...added]) });
      }
      for (const { shared, copy } of pairs) expect([shared.size, ...shared]).to.deep.equal([copy.size, ...copy]);
    });
    fc.assert(property, { seed: 1 });
  });

  it('is what `combine` makes of a long stored dict, and a template may still change its own copy', () => {
    const long = new Map(Array.from({ length: 200 }, (_, at) => [`k${at}`, [BigInt(at)]]));
    const { render, shown, stored } = templaterOver('{}', { long });

    stored.set('longer', render("{{ long | combine({'k0': [9], 'new': 1}, list_merge='prepend') }}"));

    expect(stored.get('longer')).to.be.instanceOf(VersionedDict);
    expect(shown("{% set _ = longer.pop('k1') %}{{ [longer | length, longer.k0, long.k0] }}")).to.equal(
      '[200, [9, 0], [0]]',
    );
    expect(shown('{{ [longer | length, longer | last] }}')).to.equal("[201, 'new']");
  });
});
