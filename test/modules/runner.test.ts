import { expect } from 'chai';
import { UnreachableError } from '../../src/host/errors.js';
import { rule } from '../../src/modules/argument-rules.js';
import { arg } from '../../src/modules/arguments.js';
import { checkArguments } from '../../src/modules/call/check-arguments.js';
import { ModuleFailure } from '../../src/modules/module.js';
import { applyCall, isActionPrepared, prepareCall } from '../../src/modules/run-module.js';
import { Secrets } from '../../src/modules/call/secrets.js';
import { ModuleHost, toPlain, toValue } from '../support/module.js';

const host = new ModuleHost();

describe('checking arguments', () => {
  const module = {
    args: {
      path: arg.string().alias('dest'),
      force: arg.boolean().default(false),
      count: arg.integer().optional(),
      names: arg.list(arg.string()).optional(),
      options: arg.dict().optional(),
      state: arg.oneOf('yes', 'no', 'absent').optional(),
    },
    rules: [rule.exclusive('count', 'names'), rule.requiredIf('state', 'absent', ['count'])],
  };
  const check = (args) => checkArguments('demo', module, toValue(args), new Map());

  it('converts text as Ansible does, under the main names', () => {
    const { values } = check({ dest: 7, force: 'on', names: 'a,b', options: 'a=1, b="x y"', state: true });

    expect(toPlain(new Map(Object.entries(values)))).to.deep.equal({
      path: '7',
      force: true,
      count: undefined,
      names: ['a', 'b'],
      options: { a: '1', b: 'x y' },
      state: 'yes',
    });
  });

  for (const [args, message] of [
    [{}, 'missing required arguments: path'],
    [{ path: null }, 'missing required arguments: path'],
    [{ path: 'a', forse: 1 }, 'Unsupported parameters for (demo) module: forse.'],
    [{ path: 'a', force: 'perhaps' }, "unable to convert to bool: The value 'perhaps' is not a valid boolean."],
    [{ path: 'a', count: '1.5' }, "argument 'count' is of type str and we were unable to convert to int"],
    [{ path: 'a', count: 1, names: [] }, 'parameters are mutually exclusive: count|names'],
    [{ path: 'a', state: 'absent' }, 'state is absent but all of the following are missing: count'],
  ] as const) {
    it(`refuses ${JSON.stringify(args)}`, () => expect(() => check(args)).to.throw(message));
  }
});

describe('applying a plan', () => {
  async function apply(changes, task = {}, secrets = new Secrets()) {
    const log: string[] = [];
    const plan = { result: {}, changes: changes((entry) => async () => void log.push(entry)) };
    const hooks = { beforeChange: async () => void log.push('before') };
    const outcome = await applyCall({ name: 'demo', plan, task: host.task(task), secrets }, undefined, hooks);
    return { ...outcome, result: toPlain(outcome.result), log };
  }
  const failing = (error) => ({ apply: () => Promise.reject(error) });

  it('is ok, and calls no hook, without changes', async () => {
    expect(await apply(() => [])).to.deep.include({ result: { changed: false, failed: false }, log: [] });
  });

  it('calls the hook once, before the first change', async () => {
    const { log, result } = await apply((note) => [{ apply: note('one') }, { apply: note('two') }]);

    expect([log, result.changed]).to.deep.equal([['before', 'one', 'two'], true]);
  });

  it('predicts in check mode, with the diff, and applies nothing', async () => {
    const diff = { before: 'a', after: 'b' };
    const outcome = await apply((note) => [{ diff, apply: note('one') }], { checkMode: true, wantsDiff: true });

    expect(outcome).to.deep.include({ log: [], diffs: [diff], touchedHost: false });
    expect(outcome.result.changed).to.equal(true);
  });

  it('skips an opaque change in check mode, unless the task is a fired subscriber', async () => {
    const changes = (note) => [{ opaque: true, apply: note('one') }];

    expect((await apply(changes, { checkMode: true })).result).to.include({ skipped: true, changed: false });
    expect((await apply(changes, { checkMode: true, reapply: true })).result).to.include({ changed: true });
  });

  it('stops at a failure, and says that the host was touched', async () => {
    const failure = new ModuleFailure('no room', { rc: 1n });
    const outcome = await apply((note) => [{ apply: note('one') }, failing(failure), { apply: note('three') }]);

    expect(outcome).to.deep.include({ log: ['before', 'one'], touchedHost: true });
    expect(outcome.result).to.deep.equal({ changed: false, failed: true, msg: 'no room', rc: 1 });
  });

  it('never turns a lost connection into a failed task', async () => {
    const lost = new UnreachableError('gone');

    expect(await apply(() => [failing(lost)]).catch((error) => error)).to.equal(lost);
  });

  it('masks a secret argument in the result and the fault', async () => {
    const secrets = new Secrets();
    secrets.collect({ password: arg.string().secret() }, toValue({ password: 'hunter2' }));
    const { result, fault } = await apply(() => [failing(new ModuleFailure('hunter2 is wrong'))], {}, secrets);

    expect([result.msg, fault?.message]).to.deep.equal(['******** is wrong', '******** is wrong']);
  });
});

describe('a call', () => {
  after(() => host.close());

  it('leaves out an argument that is omit', async () => {
    expect((await host.call('debug', { msg: '{{ omit }}' })).result.msg).to.equal('Hello world!');
  });

  it('takes all its arguments from one template', async () => {
    const { result } = await host.call('ping', { _raw_params: '{{ all }}' }, { variables: { all: { data: 'x' } } });

    expect(result.ping).to.equal('x');
  });

  it('is an action unless it describes a state', async () => {
    const isAction = async (name, args) => isActionPrepared(await prepareCall(name, toValue(args), host.task()));

    expect(await isAction('command', { cmd: 'true' })).to.equal(true);
    expect(await isAction('command', { cmd: 'true', creates: '/x' })).to.equal(false);
    expect(await isAction('debug', {})).to.equal(true);
  });
});
