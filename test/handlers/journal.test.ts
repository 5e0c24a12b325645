import { chmodSync, existsSync, mkdirSync, statSync } from 'node:fs';
import { expect } from 'chai';
import fc from 'fast-check';
import { parseRecord } from '../../src/handlers/durable/records.js';
import { parseListing } from '../../src/handlers/durable/scripts.js';
import { BREAK, CONFIGURE, RESTART, Scenario } from './scenario.js';

async function indebted() {
  const scenario = new Scenario({ durable_handlers: true });
  await scenario.play('-e', 'broken=h1');
  return scenario;
}

describe('the journal', () => {
  for (const [what, alter] of Object.entries({
    'is damaged': (text: string) => text.slice(0, 40),
    'has a newer format': (text: string) => text.replace('"format":1', '"format":2'),
  })) {
    it(`stops notifying tasks, until it is forgotten, at a record that ${what}`, async () => {
      const scenario = await indebted();
      const [record] = scenario.records;
      const altered = alter(scenario.read(record));
      scenario.write({ [record]: altered });
      const stopped = await scenario.play('-e', 'value=2');

      expect(stopped.code).to.equal(2);
      expect(stopped.stdout)
        .to.include('h1')
        .and.include(`${scenario.path(record)} ${what}`);
      expect([scenario.read('h1.conf'), scenario.read(record)]).to.deep.equal(['1', altered]);
      expect([(await scenario.play('--forget-owed')).code, (await scenario.play('-e', 'value=2')).code]).to.deep.equal([
        0, 0,
      ]);
    });
  }

  it('by default only warns of a record that is damaged, once', async () => {
    const scenario = await indebted();
    scenario.write({ [scenario.records[0]]: '{' });
    scenario.setPlay({ tasks: [CONFIGURE, { ...CONFIGURE, name: 'Again' }] });
    const { code, stderr } = await scenario.play('-e', 'value=2');

    expect([code, scenario.restarts, stderr.match(/is damaged/g)]).to.deep.equal([0, ['h1'], ['is damaged']]);
  });

  it('takes an empty record for a damaged one', async () => {
    const scenario = await indebted();
    scenario.write({ [scenario.records[0]]: '' });
    const { code, stderr } = await scenario.play('--list-owed');

    expect(code).to.equal(2);
    expect(stderr).to.include('is damaged');
  });

  it('refuses a folder that others can write to, before anything changes', async () => {
    const scenario = new Scenario({ durable_handlers: true });
    mkdirSync(scenario.path('state'));
    chmodSync(scenario.path('state'), 0o775);

    expect((await scenario.play()).stdout).to.include(`other users can write to ${scenario.path('state')}`);
    expect(existsSync(scenario.path('h1.conf'))).to.equal(false);
  });

  it('is closed to other users, and holds no value', async () => {
    const steps = [
      { ...CONFIGURE, name: 'Write {{ value }}', register: 'conf' },
      { name: 'Once', debug: null, triggers: '{{ value }}' },
    ];
    const tasks = [
      { include_tasks: 'steps.yml', loop: ['{{ value }}'] },
      { command: 'echo hunter2', notify: 'restart' },
      BREAK,
    ];
    const scenario = new Scenario({ track_handlers: true, tasks }, { 'steps.yml': steps });
    await scenario.play('-e', 'broken=h1 value=hunter2');
    const modeOf = (name: string) => statSync(scenario.path(name)).mode & 0o777;

    expect(scenario.records.map((name) => name.split('.')[1]).toSorted()).to.deep.equal([
      'debt',
      'debt',
      'revision',
      'trigger',
    ]);
    expect([modeOf('state'), ...new Set(scenario.records.map(modeOf))]).to.deep.equal([0o700, 0o600]);
    expect(scenario.records.map((name) => scenario.read(name)).join()).to.not.include('hunter2');
  });

  it('opens the records of format 1', async () => {
    const tasks = [
      { ...CONFIGURE, register: 'conf' },
      { name: 'Migrate', shell: 'echo migrate >> restarts', triggers: '{{ conf.revision }}' },
    ];
    const { default: records } = await import('./fixtures/format-1.json', { with: { type: 'json' } });
    const idle = { name: 'idle', shell: 'echo idle >> restarts' };
    const play = {
      track_handlers: true,
      tasks: [...tasks, { name: 'Quiet', debug: null, notify: 'idle' }],
      handlers: [RESTART, idle],
    };
    const scenario = new Scenario(play, { 'h1.conf': '1', ...records });
    chmodSync(scenario.path('state'), 0o700);
    await scenario.play();

    expect(scenario.restarts).to.deep.equal(['h1']);
    expect(scenario.records.filter((name) => name.includes('.debt.'))).to.deep.equal([]);
  });

  it('acts on what the first release left behind a looping include and for a subscriber', async () => {
    const { default: files } = await import('./fixtures/format-1-includes.json', { with: { type: 'json' } });
    const scenario = new Scenario({});
    scenario.write(files);
    chmodSync(scenario.path('state'), 0o700);
    await scenario.play();

    expect([scenario.restarts, scenario.records]).to.deep.equal([['subscriber', 'b'], []]);
  });

  it('reads any bytes as a record or as a fault', async () => {
    const scenario = await indebted();
    const file = scenario.records[0].slice('state/'.length);
    const sound = JSON.parse(scenario.read(scenario.records[0]));
    const mangled = fc
      .tuple(fc.constantFrom(...Object.keys(sound)), fc.jsonValue())
      .map(([key, value]) => JSON.stringify({ ...sound, [key]: value }));
    const property = fc.property(fc.oneof(fc.string({ unit: 'binary' }), fc.json(), mangled), (text) => {
      for (const [name, content] of parseListing(`/state\0w\0boot\0\0${file}/\0${file}:${text}\n`).files) {
        const stored = parseRecord(name, content);
        if (typeof stored !== 'string')
          expect(stored.record).to.include.keys('kind', 'run', 'owedTo', 'owed', 'task', 'via');
      }
    });

    expect(parseRecord(file, JSON.stringify(sound)).record).to.include({ kind: 'debt' });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
