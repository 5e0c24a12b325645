import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { UserError } from '../../src/errors/user-error.js';
import { limitedHosts } from '../../src/inventory/limit.js';
import { dict } from '../../src/values/value.js';
import { encrypt } from '../../src/vault/keyring.js';
import { temporaryFolder } from '../support/project.js';
import { load, SECRET } from './load.js';

const HOSTS = '[web]\nw1\nw2\n[db]\nd1\n';

describe('a source that cannot be read', () => {
  const faults = [
    ['INI', { hosts: '[web]\nw1\n  w2 oops\n' }, /^hosts:3:3: Unable to parse hosts .*name=value/],
    ['an undeclared group', { hosts: 'h\n[a:children]\nb\n' }, /^hosts:3:1: .*declares the group "b"/],
    ['a cycle', { hosts: '[a:children]\nb\n[b:children]\na\n' }, /^hosts:4:1: .*would hold itself/],
    ['YAML', { 'h.yml': 'web:\n  hosts: {a: 1\n' }, /^h.yml:\d+:\d+: .*not valid YAML/],
    ['YAML with no ending', { hosts: 'web:\n  hosts:\n\ta:\n' }, /^hosts:3:\d+: .*not valid YAML/],
    ['a list of hosts', { 'h.yml': 'web:\n  hosts: [a]\n' }, /^h.yml:2:3: .*must be a mapping/],
    ['TOML', { 'h.toml': '[web]\nhosts = = 1\n' }, /^h.toml:2:9: /],
    [
      'a script that fails',
      { 's*': '#!/bin/sh\necho no token >&2; exit 3' },
      /"s --list" ended with exit code 3: no token/,
    ],
    ['a script that prints no JSON', { 's*': '#!/bin/sh\necho a: b' }, /must be a JSON object/],
    ['a huge range', { hosts: 'h[1:999][1:999][1:999]\n' }, /^hosts:1:1: .*more than 250000 hosts/],
    ['deep brackets', { hosts: `h x=${'['.repeat(50_000)}` }, /^hosts:1:1: .*nested more than 200 deep/],
  ] as const;
  for (const [name, files, warning] of faults) {
    it(`gets a warning with its place and reason: ${name}`, () => {
      expect(load({ files }).warnings[0]).to.match(warning);
    });
  }

  it('ends the run if it names a plugin that cannot be run', () => {
    expect(() => load({ files: { 'a.yml': 'plugin: amazon.aws.aws_ec2\n' } })).to.throw(UserError, /aws_ec2/);
  });

  it('ends the run where a variable would be lost to a missing or no-break space', () => {
    const withVars = (line: string) => () =>
      load({ files: { 'h.yml': `web:\n  hosts: {h: }\n  vars:\n    ${line}\n` } });

    expect(withVars('port:\u00a080')).to.throw(UserError, /Unable to parse .*h.yml/);
    expect(withVars('port:80')).to.throw(UserError, /"vars" of the group "web" is text/);
  });

  it('leaves the other sources in force', () => {
    const { inventory, warnings } = load({ files: { good: 'h\n' }, sources: ['missing', 'good'] });

    expect(inventory.hostNames()).to.deep.equal(['h']);
    expect(warnings).to.deep.equal(['Unable to parse missing as an inventory source: there is no such file']);
  });

  it('ends the run where the settings ask for that', () => {
    const files = { good: 'h\n' };
    const any = { ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED: 'true' };
    const all = { ANSIBLE_INVENTORY_UNPARSED_FAILED: 'true' };

    expect(() => load({ files, sources: ['good', 'missing'], env: any })).to.throw(UserError, /missing/);
    expect(() => load({ files, sources: ['good', 'missing'], env: all })).not.to.throw();
    expect(() => load({ files, sources: ['missing'], env: all })).to.throw(UserError, /No inventory was parsed/);
  });

  it('is not handed to the shell for being executable', () => {
    const mark = `${temporaryFolder()}/ran`;
    load({ files: { 'hosts*': `touch ${mark}\n` } });

    expect(existsSync(mark)).to.equal(false);
  });
});

describe('variables of the inventory', () => {
  it('come from encrypted files too', () => {
    const sealed = (text) => encrypt(Buffer.from(text), SECRET);
    const { variable } = load({
      files: { hosts: sealed('[web]\nw1 a=x\n'), 'group_vars/web/vault.yml': sealed('b: y') },
    });

    expect([variable('w1', 'a'), variable('w1', 'b')]).to.deep.equal(['x', 'y']);
  });

  it('follow the folder of the playbook', () => {
    const files = { hosts: HOSTS, 'a/group_vars/web.yml': 'x: a', 'b/group_vars/web.yml': 'x: b' };
    const { variable, project } = load({ files });

    expect(['a', 'b', 'a'].map((name) => variable('w1', 'x', project.path(name)))).to.deep.equal(['a', 'b', 'a']);
  });

  it('refuse a file that is not a mapping', () => {
    const { variable } = load({ files: { hosts: HOSTS, 'host_vars/w1.yml': '- a: 1' } });

    expect(() => variable('w1', 'a')).to.throw(UserError, /host_vars\/w1.yml must hold a mapping/);
  });

  it('keep the implicit localhost local, whatever "all" says', () => {
    const { variable, inventory } = load({ files: { hosts: 'h\n[all:vars]\nansible_connection=ssh\nx=y\n' } });

    expect([variable('localhost', 'ansible_connection'), variable('localhost', 'x')]).to.deep.equal(['local', 'y']);
    expect([inventory.has('localhost'), inventory.has('other'), inventory.hostNames()]).to.deep.equal([
      true,
      false,
      ['h'],
    ]);
  });
});

describe('changes to the inventory', () => {
  it('say whether they changed anything, and only then raise the version', () => {
    const { inventory } = load({ files: { hosts: HOSTS } });
    const changes = [
      inventory.addHost('new', ['web'], dict({ a: [1n] })),
      inventory.addHost('new', ['web'], dict({ a: [1n] })),
      inventory.addHost('new', [], dict({ a: [2n] })),
      inventory.addToGroup('w1', 'blue', ['all']),
      inventory.addToGroup('w1', 'blue', ['all']),
    ];

    expect([changes, inventory.version]).to.deep.equal([[true, false, true, true, false], 3]);
  });

  it('move a host out of "ungrouped", and bring it the variables of its new groups', () => {
    const { inventory, variable } = load({ files: { hosts: 'h\n', 'group_vars/colours.yml': 'x: found' } });
    expect(variable('h', 'x')).to.equal(undefined);

    inventory.addToGroup('h', 'blue', ['colours']);

    expect(Object.fromEntries(inventory.groups())).to.deep.equal({
      all: ['h'],
      ungrouped: [],
      blue: ['h'],
      colours: ['h'],
    });
    expect(variable('h', 'x')).to.equal('found');
  });

  it('reach the other hosts of a group that gets a parent', () => {
    const { inventory, variable } = load({ files: { hosts: HOSTS, 'group_vars/top.yml': 'x: found' } });
    expect(variable('w2', 'x')).to.equal(undefined);

    inventory.addToGroup('w1', 'web', ['top']);

    expect(variable('w2', 'x')).to.equal('found');
  });

  it('outlive a refresh, which reads the files again', () => {
    const { inventory, project, variable } = load({ files: { hosts: HOSTS, 'host_vars/w1.yml': 'x: old' } });
    inventory.addHost('new', ['db'], dict());
    inventory.addToGroup('w1', 'blue', []);
    inventory.addToGroup('w2', 'blue', []);
    expect(variable('w1', 'x')).to.equal('old');
    project.write({ hosts: '[web]\nw1\nw3\n', 'host_vars/w1.yml': 'x: newer' });

    inventory.refresh();

    expect(['web', 'db', 'blue'].map((group) => inventory.match(group))).to.deep.equal([['w1', 'w3'], ['new'], ['w1']]);
    expect(variable('w1', 'x')).to.equal('newer');
  });
});

describe('patterns and limits', () => {
  it('warn of a term that matches nothing, or refuse it if the settings say so', () => {
    const { inventory, warnings } = load({ files: { hosts: HOSTS } });
    const strict = load({ files: { hosts: HOSTS }, env: { ANSIBLE_HOST_PATTERN_MISMATCH: 'error' } });

    expect(inventory.match(['wbe', 'db'])).to.deep.equal(['d1']);
    expect(warnings).to.deep.equal(['Could not match supplied host pattern, ignoring: wbe']);
    expect(() => strict.inventory.match('wbe')).to.throw(UserError, /wbe/);
  });

  it('read one term from each line of an @file', () => {
    const { inventory, project } = load({ files: { hosts: HOSTS, chosen: 'web\r\n\r\n!w1\r\n' } });

    const limit = limitedHosts(inventory, `d1,@${project.path('chosen')}`);

    expect(inventory.hostNames().filter(limit.has)).to.deep.equal(['w2', 'd1']);
  });

  it('follow what tasks add', () => {
    const { inventory } = load({ files: { hosts: HOSTS } });
    const limit = limitedHosts(inventory, 'db');
    inventory.addHost('new', ['db'], dict());

    expect(inventory.hostNames().filter(limit.has)).to.deep.equal(['new', 'd1']);
  });

  it('refuse a missing @file, and a limit that leaves no host', () => {
    const { inventory, project } = load({ files: { hosts: HOSTS } });

    expect(() => limitedHosts(inventory, `@${project.path('none')}`)).to.throw(UserError, /cannot read the limit file/);
    expect(() => limitedHosts(inventory, 'web:&db')).to.throw(UserError, /no hosts to target/);
  });

  it('do not take an empty @file for no limit', () => {
    const { inventory, project } = load({ files: { hosts: HOSTS, chosen: '\n' } });

    expect(() => limitedHosts(inventory, `@${project.path('chosen')}`)).to.throw(UserError, /no hosts to target/);
  });
});
