import { expect } from 'chai';
import fc from 'fast-check';
import { foldHosts } from '../../src/report/review/host-list.js';
import { MadeUpRun, numberedHosts } from './made-up-run.js';

const groupsOf = (run: MadeUpRun) =>
  run
    .review()
    .changes.map(({ task, groups }) => [task.name, groups.map(({ hosts, isOdd }) => [foldHosts(hosts).join(), isOdd])]);

describe('a list of hosts', () => {
  it('is folded as an inventory would write it', () => {
    const hosts = [
      ...numberedHosts(48),
      'db2',
      'db1',
      'n9',
      'n10',
      'n11',
      ...[1, 2, 3].map((n) => `a${n}.dc7.test`),
      'lone',
    ];
    expect(foldHosts(hosts))
      .to.have.length.below(9)
      .and.include.members(['web[01:48]', 'db1', 'db2', 'n[9:11]', 'lone']);
    expect(foldHosts([1, 2, 3].map((n) => `a${n}.dc7.test`))).to.deep.equal(['a[1:3].dc7.test']);
  });

  it('unfolds to the same hosts', () => {
    const name = fc
      .tuple(fc.constantFrom('a', 'a0', 'b-'), fc.nat(12), fc.constantFrom('', '.x1', '.x2'))
      .map((parts) => parts.join(''));
    const unfold = (text: string) => {
      const [, before, first, last, after] = /^(.*)\[(\d+):(\d+)\](.*)$/.exec(text) ?? [];
      if (first === undefined) return [text];
      const width = first.startsWith('0') ? first.length : 0;
      return Array.from(
        { length: last - first + 1 },
        (_, step) => before + String(+first + step).padStart(width, '0') + after,
      );
    };
    const property = fc.property(fc.uniqueArray(name, { maxLength: 80, size: 'max' }), (hosts) => {
      expect(foldHosts(hosts).flatMap(unfold).sort()).to.deep.equal(hosts.toSorted());
    });
    fc.assert(property, { seed: 16, numRuns: 200 });
  });
});

describe('the changes of a run', () => {
  const hosts = numberedHosts(10);

  it("are the same if they differ only in each host's own name, even beside a list of all hosts", () => {
    const run = new MadeUpRun(hosts).task('peers', (host) => `me ${host}\npeers ${hosts.join(' ')}\n`);
    const [{ groups }] = run.review().changes;
    expect(groups.map(({ text }) => text.split('\n').slice(2))).to.deep.equal([
      ['+me {{ inventory_hostname }}', `+peers ${hosts.join(' ')}`],
    ]);
  });

  it('know a host by its short name too', () => {
    const run = new MadeUpRun(['a.example.com', 'b.example.com']).task('name', (host) => `name=${host[0]}\n`);
    expect(run.review().changes[0].groups.map(({ text }) => text.split('\n').at(-1))).to.deep.equal([
      '+name={{ inventory_hostname_short }}',
    ]);
  });

  it("differ if a host gets another's name", () => {
    const run = new MadeUpRun(hosts).task('name', (host) => `me ${host === 'web07' ? 'web08' : host}\n`);
    const [[, groups]] = groupsOf(run);
    expect(groups).to.deep.equal([
      ['web07', true],
      ['web[01:06],web[08:10]', false],
    ]);
  });

  it('keep the primary with the hosts that name it', () => {
    const run = new MadeUpRun(hosts).task('primary', (host) => `primary ${host === 'web07' ? host : 'web01'}\n`);
    expect(groupsOf(run)[0][1].map(([folded]) => folded)).to.deep.equal(['web07', 'web[01:06],web[08:10]']);
  });

  it('put the odd ones out first, whether the others change or not', () => {
    const run = new MadeUpRun(hosts)
      .task('everywhere', () => 'new\n')
      .task('halves', (_, index) => `${index < 5}\n`)
      .task('drift', (host) => (host === 'web03' ? 'new\n' : 'ok'));
    expect(groupsOf(run)).to.deep.equal([
      ['drift', [['web03', true]]],
      ['everywhere', [['web[01:10]', false]]],
      [
        'halves',
        [
          ['web[01:05]', false],
          ['web[06:10]', false],
        ],
      ],
    ]);
  });
});
