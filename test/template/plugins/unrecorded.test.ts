import { expect } from 'chai';
import { filterNames } from '../../../src/template/filters/index.js';
import { testNames } from '../../../src/template/tests/index.js';
import { UserError } from '../../../src/errors/user-error.js';
import { Project } from '../../support/project.js';
import { rendererIn } from './templater.js';

const render = rendererIn();

describe('plugins that fail in ansible-core 2.20.3 through a fault of a Python library', () => {
  it('bcrypt gives what crypt(3) gives', () => {
    expect(render("{{ 'U*U' | password_hash('bcrypt', 'CCCCCCCCCCCCCCCCCCCCC.', rounds=5, ident='2a') }}")).to.equal(
      '$2a$05$CCCCCCCCCCCCCCCCCCCCC.E5YPO9kmyuRGyh0XouQYb4YMJKvyOeW',
    );
  });

  it('json_query orders by an expression', () => {
    const query = '[sort_by(@, &age)[].name, max_by(@, &age).name, min_by(@, &age).name]';
    expect(render(`{{ users | json_query('${query}') }}`)).to.deep.equal([['Bob', 'ann', 'cy'], 'ann', 'Bob']);
  });

  it('the subnet tests compare networks', () => {
    const inside = "['10.0.0.1', '10.0.0.0/25', '10.0.0.0/8', '11.0.0.1', '::1'] | select";
    expect(render(`{{ ${inside}('ansible.utils.in_network', '10.0.0.0/24') }}`)).to.deep.equal([
      '10.0.0.1',
      '10.0.0.0/25',
    ]);
    expect(render(`{{ ${inside}('ansible.utils.supernet_of', '10.0.0.0/24') }}`)).to.deep.equal(['10.0.0.0/8']);
    expect(render(`{{ ${inside}('ansible.utils.in_one_network', ['10.0.0.0/8', '10.0.0.0/31']) }}`)).to.deep.equal([
      '10.0.0.0/25',
      '10.0.0.0/8',
    ]);
  });
});

describe('filters and tests on what they were not made for', () => {
  it('each gives a value or a clear error', () => {
    const values = [
      'none',
      '-1',
      '1.5',
      "''",
      "'a'",
      '[]',
      "[1, 'a', none]",
      '[[1], {}]',
      'config',
      'day',
      "('inf' | float)",
    ];
    const uses = [
      ...filterNames().map((name) => `| ${name}`),
      ...testNames()
        .filter((name) => /^\w/.test(name))
        .map((name) => `is ${name}`),
    ];
    const crashes = uses
      .filter((use) => use !== '| password_hash')
      .flatMap((use) =>
        values.flatMap((value, at) => [
          `${value} ${use}`,
          `${value} ${use}(${value})`,
          `${value} ${use}(${values.at((at * -3) % values.length)})`,
        ]),
      )
      .flatMap((expression) => {
        try {
          render(`{{ ${expression} }}`);
          return [];
        } catch (error) {
          return error instanceof UserError ? [] : [`${expression}: ${error}`];
        }
      });
    expect(crashes).to.deep.equal([]);
  });

  it('an error names the plugin and the argument', () => {
    expect(() => render('{{ config | combine({}, recursiv=true) }}')).to.throw(
      "'ansible.builtin.combine' failed: 'recursive' and 'list_merge' are the only valid keyword arguments, not 'recursiv'",
    );
    expect(() => render("{{ lookup('file', 'absent') }}")).to.throw(
      "'file' failed: Unable to access the file 'absent'",
    );
  });

  it('a result without bound is refused', () => {
    expect(() => render('{{ range(1000) | product(repeat=5) }}')).to.throw('more than 1000000 items');
    expect(() => render("{{ q('sequence', 'count=99999999999') }}")).to.throw('more than 1000000 items');
  });
});

describe('a !vault value', () => {
  it('is vault_encrypted, and to_yaml does not write it decrypted', async () => {
    const sealed = String(render("{{ 'hush' | vault('word', vault_id='default') }}")).replace(/^/gm, '      ');
    const project = new Project({
      word: 'word',
      'site.yml': `- hosts: h1\n  gather_facts: false\n  vars:\n    secret: !vault |\n${sealed}\n  tasks:\n    - debug: {msg: "{{ secret is vault_encrypted }} {{ [secret] | to_yaml | trim }}"}\n`,
    });
    const { stdout } = await project.run(['-i', 'inventory', '--vault-password-file', 'word', 'site.yml']);
    expect(stdout).to.include('"msg": "True - !vault |').and.not.include('hush');
  });
});
