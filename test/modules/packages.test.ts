import { expect } from 'chai';
import { compareVersions } from '../../src/modules/packages/apt/version.js';
import { parseRequirements } from '../../src/modules/packages/pip/requirements.js';
import { fileNameFor } from '../../src/modules/packages/sources/source-lines.js';
import { isActionPrepared, prepareCall } from '../../src/modules/run-module.js';
import { ModuleHost, toValue } from '../support/module.js';

describe('packages and services', () => {
  it('versions are ordered as dpkg orders them', () => {
    const rising = [
      '1~~',
      '1~',
      '1',
      '1-1~bpo1',
      '1-1',
      '1-1+b1',
      '1-2',
      '1a',
      '1+x',
      '1.2',
      '1.10',
      '1.99999999999999999998',
      '1.99999999999999999999',
      '1:0',
    ];
    for (const [at, version] of rising.entries()) {
      expect(
        rising.map((other) => Math.sign(compareVersions(other, version))),
        version,
      ).to.deep.equal(rising.map((_, place) => Math.sign(place - at)));
    }
    expect(compareVersions('0:1.01-0', '1.1')).to.equal(0);
  });

  it("a source's file is named by its address, without options or password", () => {
    expect(fileNameFor('deb [arch=amd64] https://user:pw@repo.test:8443/a-b/c.d stable main')).to.equal(
      'repo_test_8443_a_b_c_d',
    );
  });

  it('commas inside a requirement do not part it, and a name is never an option', () => {
    const texts = (names: string[], version?: string) => parseRequirements(names, version).map(({ text }) => text);
    expect(texts(['a>=1', '<2', 'b[x', 'y]', 'c'])).to.deep.equal(['a>=1,<2', 'b[x,y]', 'c']);
    expect(texts(['a'], '1.0')).to.deep.equal(['a==1.0']);
    expect(() => texts(['--index-url=x'])).to.throw('not the name of a package');
  });

  it('a restart, a reload and a lone daemon_reload are actions, and other calls describe a state', async () => {
    const task = new ModuleHost().task();
    const calls = [
      ['service', { name: 'a', state: 'restarted' }, true],
      ['systemd', { name: 'a', state: 'reloaded' }, true],
      ['systemd', { daemon_reload: true }, true],
      ['systemd', { name: 'a', state: 'started', daemon_reload: true }, false],
      ['service', { name: 'a', enabled: true }, false],
      ['apt', { name: 'a', state: 'latest' }, false],
    ] as const;
    for (const [name, args, isAction] of calls) {
      expect(isActionPrepared(await prepareCall(name, toValue(args), task)), JSON.stringify(args)).to.equal(isAction);
    }
  });
});
