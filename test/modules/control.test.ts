import { expect } from 'chai';
import { ModuleHost, toPlain } from '../support/module.js';
import { Project } from '../support/project.js';

describe('control modules', () => {
  const host = new ModuleHost();
  after(() => host.close());
  const resultOf = async (...call: Parameters<ModuleHost['call']>) => (await host.call(...call)).result;
  const effectOf = async (...call: Parameters<ModuleHost['call']>) =>
    toPlain(new Map(Object.entries((await host.call(...call)).effects[0])));

  describe('debug', () => {
    it('shows an expression under its own text, without touching the host', async () => {
      const report = await host.call('debug', { var: 'ports[0] + 1' }, { variables: { ports: [80] } });

      expect(report).to.include({ showsResult: true, roundTrips: 0 });
      expect(report.result['ports[0] + 1']).to.equal(81);
    });

    it('shows an undefined variable as such, and does not fail', async () => {
      expect(await resultOf('debug', { var: 'nope' })).to.include({
        failed: false,
        nope: "<< error 1 - 'nope' is undefined >>",
      });
    });

    it('shows the rest of a value of which a part is undefined', async () => {
      const { site } = await resultOf('debug', { var: 'site' }, { variables: { site: { a: 1, b: '{{ nope }}' } } });

      expect(site).to.deep.equal({ a: 1, b: "<< error 1 - 'nope' is undefined >>" });
    });

    it('follows a computed name, and evaluates no other computed text', async () => {
      const variables = { site: { 'a-b': 1 }, key: 'a-b' };

      expect(await resultOf('debug', { var: "site['{{ key }}']" }, { variables })).to.include({ "site['a-b']": 1 });
      expect((await resultOf('debug', { var: 'range({{ 2 }})' })).msg).to.include('such text is never evaluated');
    });

    it('is skipped below its verbosity', async () => {
      expect(await resultOf('debug', { verbosity: 1 })).to.include({ skipped: true });
    });
  });

  describe('assert', () => {
    it('stops at the first condition that is false', async () => {
      expect(await resultOf('assert', { that: ['1 < 2', '2 < 1', 'nope'], msg: ['a', 'b'] })).to.deep.equal({
        assertion: '2 < 1',
        evaluated_to: false,
        msg: ['a', 'b'],
        changed: false,
        failed: true,
      });
    });

    it('takes a condition in braces, and keeps quiet on request', async () => {
      const report = await host.call('assert', { that: '{{ 1 == 1 }}', quiet: true });

      expect([report.result.failed, report.showsResult]).to.deep.equal([false, false]);
    });

    it('does not evaluate a computed list that the playbook does not hold', async () => {
      const { msg } = await resultOf(
        'assert',
        { that: '{{ [line | lower] }}' },
        { variables: { line: 'PRINTED IS DEFINED' } },
      );

      expect(msg).to.include('such text is never evaluated');
    });
  });

  it('set_fact computes names, and refuses one that no template could read', async () => {
    const position = { file: { path: 'site.yml', text: 'set_fact: {"a_{{ 1 + 1 }}": null}' }, offset: 0 };

    expect(await effectOf('set_fact', { 'a_{{ 1 + 1 }}': null, cacheable: 'yes' }, { position })).to.deep.equal({
      kind: 'set-facts',
      variables: { a_2: null },
      cacheable: true,
    });
    expect((await resultOf('set_fact', { true: 1 })).msg).to.equal("Invalid variable name 'true'.");
  });

  it('set_fact renders no name that the playbook does not hold', async () => {
    expect((await resultOf('set_fact', { 'a_{{ 1 }}': 1 })).msg).to.equal("Invalid variable name 'a_{{ 1 }}'.");
  });

  it('set_stats aggregates for all hosts unless told otherwise', async () => {
    expect(await effectOf('set_stats', { data: { n: 1 } })).to.deep.equal({
      kind: 'set-stats',
      data: { n: 1 },
      perHost: false,
      aggregate: true,
    });
  });

  it('add_host splits off a port, and keeps other arguments as variables', async () => {
    expect(await effectOf('add_host', { hostname: '[::1]:2222', groups: 'a, b', colour: 'red' })).to.deep.equal({
      kind: 'add-host',
      name: '::1',
      groups: ['a', 'b'],
      variables: { colour: 'red', ansible_ssh_port: 2222 },
    });
  });

  it('group_by turns spaces into dashes', async () => {
    expect(await effectOf('group_by', { key: 'a b', parents: 'p q' })).to.deep.equal({
      kind: 'group-by',
      group: 'a-b',
      parents: ['p-q'],
    });
  });

  it('ping reaches the host', async () => {
    expect(await host.call('ping')).to.deep.include({
      roundTrips: 1,
      result: { ping: 'pong', changed: false, failed: false },
    });
  });

  it('pause gives what the operator typed, and warns if there is no terminal', async () => {
    const typed = await resultOf('pause', { prompt: 'Name', echo: false }, { prompt: async (question) => question });

    expect(typed.user_input).to.equal('Name (output is hidden):');
    expect((await host.call('pause')).warnings).to.deep.equal([
      'Not waiting for response to prompt as stdin is not interactive',
    ]);
  });

  describe('include_vars', () => {
    const { folder } = new Project({
      'vars/one.yml': 'site: {b: 2}',
      'vars/list.yml': '- 1',
      'all/b.yml': 'last: b\nb: "{{ nope }}"\nc: "{{ last }}"',
      'all/a/z.json': '{"last": "z"}',
      'all/README': 'words',
    });

    it('loads a folder before those below it, and renders only what can be', async () => {
      const { ansible_facts } = await resultOf('include_vars', { dir: 'all', ignore_files: ['READ.*'] }, { folder });

      expect(ansible_facts).to.deep.equal({ last: 'z', b: '{{ nope }}', c: 'z' });
    });

    it('takes a free-form name that is one template', async () => {
      const effect = await effectOf(
        'include_vars',
        { _raw_params: '{{ item }}' },
        { folder, variables: { item: 'one.yml' } },
      );

      expect(effect.variables).to.deep.equal({ site: { b: 2 } });
    });

    it('merges into what the host has on request', async () => {
      const options = { folder, variables: { site: { a: 1 } } };
      const effect = await effectOf('include_vars', { file: 'one.yml', hash_behaviour: 'merge' }, options);

      expect(effect.variables).to.deep.equal({ site: { a: 1, b: 2 } });
    });

    for (const [args, message] of [
      [{ dir: 'all' }, "README' does not have a valid extension: yaml, yml, json"],
      [{ file: 'list.yml' }, 'must be stored as a dictionary/hash'],
      [{ file: 'one.yml', depth: 1 }, 'mixing file only and dir only arguments'],
    ] as const) {
      it(`refuses ${JSON.stringify(args)}`, async () => {
        expect((await resultOf('include_vars', args, { folder })).msg).to.include(message);
      });
    }
  });

  describe('validate_argument_spec', () => {
    const errorsOf = async (argument_spec, provided_arguments, variables = {}) =>
      (await resultOf('validate_argument_spec', { argument_spec, provided_arguments }, { variables })).argument_errors;

    it('takes variables, parameters over them, and text that converts', async () => {
      const spec = { a: { type: 'int', required: true }, b: { type: 'bool' }, c: { choices: ['yes', 'no'] } };

      expect(await errorsOf(spec, { b: 'on', c: true }, { a: '1', b: 'perhaps' })).to.equal(undefined);
    });

    it('does not show a value that is no_log', async () => {
      expect(await errorsOf({ pin: { type: 'int', no_log: true } }, { pin: 'hunter2' })).to.deep.equal([
        "argument 'pin' is of type str and we were unable to convert to int: '********' cannot be converted to an int",
      ]);
    });

    it('lists every fault, also in inner options', async () => {
      const spec = {
        name: { required: true },
        state: { choices: ['x', 'y'] },
        ports: { type: 'list', elements: 'int' },
        site: { type: 'dict', options: { root: { required: true } } },
      };

      expect(await errorsOf(spec, { state: 'z', ports: [1, 'x'], site: { rot: 1 } })).to.deep.equal([
        'missing required arguments: name',
        "Elements value for option 'ports' is of type str and we were unable to convert to int: 'x' cannot be converted to an int",
        'value of state must be one of: x, y, got: z',
        'missing required arguments: root found in site',
        'site.rot. Supported parameters include: root.',
      ]);
    });
  });
});
