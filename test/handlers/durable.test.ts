import { chmodSync, existsSync } from 'node:fs';
import { expect } from 'chai';
import { Session } from '../../src/host/shell/session.js';
import { runPlaybook } from '../../src/index.js';
import { handlersRun } from '../support/project.js';
import { BREAK, CONFIGURE, RESTART, Scenario } from './scenario.js';

const durable = (play: object = {}, files = {}) => new Scenario(play, files);
const BROKEN = ['-e', 'broken=h1,h2,h3'];

/** Fails after the change, runs clean with `args`, and runs once more. Gives the handlers of the last two runs. */
async function afterRetry(scenario: Scenario, ...args: string[]) {
  await scenario.play(...BROKEN);
  const runs = [await scenario.play(...args), await scenario.play(...args)];
  expect(scenario.records.filter((name) => name.includes('.debt.'))).to.deep.equal([]);
  return runs.map(({ stdout }) => handlersRun(stdout));
}

async function roundTripsOf(scenario: Scenario, options = {}) {
  const { deliver } = Session.prototype;
  let count = 0;
  Session.prototype.deliver = function (...args) {
    count++;
    return deliver.apply(this, args);
  };
  await runPlaybook({ playbooks: ['site.yml'], inventory: ['inventory'], cwd: scenario.folder, ...options }).finally(
    () => (Session.prototype.deliver = deliver),
  );
  return count;
}

describe('durable handlers', () => {
  const skippable = { when: 'skip is undefined' };
  const included = { 'conf.yml': [{ ...CONFIGURE, register: 'conf' }] };
  const guarded = [{ ...RESTART, when: 'conf is changed' }];

  for (const [rule, [play, files]] of Object.entries({
    'under free': [{ strategy: 'free' }],
    'for a delegated task': [{ tasks: [{ ...CONFIGURE, delegate_to: 'h2' }, BREAK] }],
    'where they are required': [{ durable_handlers: true }],
    'for a run_once task': [{ hosts: 'all', tasks: [{ ...CONFIGURE, run_once: true }, BREAK] }],
    'for a task that its triggers now skip': [{ tasks: [{ ...CONFIGURE, triggers: 1 }, BREAK] }],
    'for a handler that asks whether the task changed': [
      { tasks: [{ include_tasks: 'conf.yml' }, BREAK], handlers: guarded },
      included,
    ],
    'for a task in an include that loops': [{ tasks: [{ include_tasks: 'conf.yml', loop: [1, 2] }, BREAK] }, included],
    'for a task without a name': [{ tasks: [{ ...CONFIGURE, name: undefined }, BREAK] }],
    'for a loop that changed something and then failed': [
      { tasks: [{ ...CONFIGURE, loop: [1, 2], failed_when: 'item == 2 and broken is defined' }] },
    ],
    'for a task whose `until` was at fault after the change': [
      { tasks: [{ ...CONFIGURE, until: 'broken is undefined or absent' }] },
    ],
    'for a loop whose `break_when` was at fault after the change': [
      { tasks: [{ ...CONFIGURE, loop: [1], loop_control: { break_when: 'broken is defined and absent' } }] },
    ],
    'for a command that changed something and then failed': [
      {
        tasks: [
          {
            name: 'Do',
            shell: 'touch done; {{ (broken is undefined) | lower }}',
            args: { creates: 'done' },
            notify: 'restart',
          },
        ],
      },
    ],
  })) {
    it(`run once in a retry ${rule}`, async () => {
      const scenario = durable(play, files);

      expect(await afterRetry(scenario)).to.deep.equal([['restart'], []]);
      expect(scenario.restarts).to.deep.equal(['h1']);
    });
  }

  it('run the handler that the task now notifies, after its handler was renamed', async () => {
    const scenario = durable();
    await scenario.play(...BROKEN);
    scenario.setPlay({ tasks: [{ ...CONFIGURE, notify: 'bounce' }], handlers: [{ ...RESTART, name: 'bounce' }] });

    expect(handlersRun((await scenario.play()).stdout)).to.deep.equal(['bounce']);
    expect(scenario.records).to.deep.equal([]);
  });

  it('stay owed, with no command to run, where another playbook uses the same role', async () => {
    const files = { 'roles/app/tasks/main.yml': [CONFIGURE, BREAK], 'roles/app/handlers/main.yml': [RESTART] };
    const playOf = (name: string) => ({ name, vars: { instance: name }, roles: ['app'], tasks: [], handlers: [] });
    const scenario = durable(playOf('blue'), files);
    await scenario.play(...BROKEN);

    scenario.setPlay(playOf('green'));
    const { stdout } = await scenario.play();
    expect(stdout).to.include('a play of another name').and.not.include('To run them');
    expect(scenario.restarts).to.deep.equal([]);

    scenario.setPlay(playOf('blue'));
    await scenario.play();
    expect(scenario.restarts).to.deep.equal(['h1']);
  });

  it('stay owed where the subscriber lies in an include that the retry skips', async () => {
    const tasks = [
      { ...CONFIGURE, notify: undefined },
      BREAK,
      { include_tasks: 'steps.yml', when: 'hold is undefined' },
    ];
    const scenario = durable({ tasks }, { 'steps.yml': [{ ...RESTART, subscribe: 'Configure' }] });
    await scenario.play(...BROKEN);

    expect((await scenario.play('-e', 'hold=1')).stdout).to.include('HANDLERS STILL OWED');
    await scenario.play();
    expect(scenario.restarts).to.deep.equal(['h1']);
  });

  it('run under `--handlers-only` though a `set_fact` reads the result of a task that is left out', async () => {
    const parse = { set_fact: { major: '{{ version.stdout_lines[0] }}' } };
    const scenario = durable({ tasks: [{ command: 'echo 3', register: 'version' }, parse, CONFIGURE, BREAK] });
    await scenario.play(...BROKEN);

    expect((await scenario.play('--handlers-only', '--notify', 'restart')).code).to.equal(0);
    expect({ restarts: scenario.restarts, records: scenario.records }).to.deep.equal({ restarts: ['h1'], records: [] });
  });

  it('run in the batch of each host', async () => {
    const scenario = durable({ hosts: 'web', serial: '{{ size | default(2) }}' });

    expect(await afterRetry(scenario, '-e', 'size=1')).to.deep.equal([['restart', 'restart'], []]);
  });

  it('let a run_once handler clear for all notified hosts', async () => {
    const scenario = durable({ hosts: 'all', handlers: [{ ...RESTART, run_once: true }] });

    expect(await afterRetry(scenario)).to.deep.equal([['restart'], []]);
    expect(scenario.restarts).to.deep.equal(['h1']);
  });

  it('run again only the listeners that did not get to run', async () => {
    const handlers = ['first', 'second'].map((name) => ({ name, debug: null, listen: 'restart' }));
    const scenario = durable({
      tasks: [CONFIGURE],
      handlers: [handlers[0], { ...handlers[1], failed_when: 'broken is defined' }],
    });

    expect(await afterRetry(scenario)).to.deep.equal([['second'], []]);
  });

  it('keep what a handler notified, though that handler is cleared', async () => {
    const build = { name: 'build', command: 'true', notify: 'restart' };
    const handlers = [build, { ...RESTART, failed_when: 'broken is defined' }];

    expect(await afterRetry(durable({ tasks: [{ ...CONFIGURE, notify: 'build' }], handlers }))).to.deep.equal([
      ['restart'],
      [],
    ]);
  });

  it('clear an include only when all of it has run', async () => {
    const handlers = [{ name: 'restart', include_tasks: 'steps.yml' }];
    const scenario = durable({ tasks: [CONFIGURE], handlers }, { 'steps.yml': [BREAK] });

    expect(await afterRetry(scenario)).to.deep.equal([['restart', 'Break'], []]);
  });

  it('run the handler that a later role put in the place of the first', async () => {
    const tasks = [CONFIGURE, BREAK, { include_role: { name: 'web' } }];
    const scenario = durable({ tasks }, { 'roles/web/handlers/main.yml': [RESTART] });

    expect(await afterRetry(scenario)).to.deep.equal([['web : restart'], []]);
  });

  it('withdraw the debt of a command that turned out to change nothing', async () => {
    const scenario = durable({
      tasks: [{ shell: 'ls state > seen', changed_when: '1 == 2', notify: 'restart' }, BREAK],
    });
    await scenario.play(...BROKEN);

    expect(scenario.read('seen')).to.include('.debt.');
    expect(scenario.records).to.deep.equal([]);
  });

  it('keep one debt however often a run changes and fails', async () => {
    const scenario = durable();
    for (const value of [1, 2, 3]) await scenario.play(...BROKEN, '-e', `value=${value}`);

    expect(scenario.records).to.have.length(1);
  });

  it('warn of a notify that uses the result of its task', async () => {
    const tasks = [{ command: 'echo restart', register: 'out', notify: '{{ out.stdout }}' }, BREAK];
    const scenario = durable({ tasks, durable_handlers: true });

    expect((await scenario.play(...BROKEN)).stderr).to.include('only after the change');
    expect(scenario.records).to.have.length(1);
  });

  it('report a debt whose task was filtered out or removed, and list it on request', async () => {
    const scenario = durable();
    await scenario.play(...BROKEN);
    const runs = [await scenario.play('--tags', 'none'), await scenario.play('--list-owed')];
    scenario.setPlay({ tasks: [{ command: 'true' }] });
    runs.push(await scenario.play());

    for (const { stdout } of runs)
      expect(stdout).to.match(/STILL OWED[^]*"Configure"[^]*--limit h1 --handlers-only --notify restart/);
    expect(scenario.restarts).to.deep.equal([]);
  });

  it('leave a debt alone while its run is at work', async () => {
    const wait = { shell: 'touch waiting; until [ -e go ]; do sleep 0.02; done', when: 'waits is defined' };
    const scenario = durable({ tasks: [CONFIGURE, wait] });
    const first = scenario.start(['-i', 'inventory', 'site.yml', '-e', 'waits=1']);
    while (!first.printed.stdout.includes('TASK [shell]')) await new Promise((resolve) => setTimeout(resolve, 20));
    const others = [await scenario.play(), await scenario.play('--forget-owed')];
    const during = { restarts: scenario.restarts, records: scenario.records.length };
    scenario.write({ go: '' });
    await first.done;

    for (const { stdout } of others) expect(stdout).to.include('another run is still at work');
    expect(during).to.deep.equal({ restarts: [], records: 1 });
    expect({ restarts: scenario.restarts, records: scenario.records }).to.deep.equal({ restarts: ['h1'], records: [] });
  });

  for (const [what, tasks] of Object.entries({
    task: [{ ...CONFIGURE, ...skippable }, BREAK],
    include: [{ include_tasks: 'conf.yml', ...skippable }, BREAK],
    item: [{ ...CONFIGURE, loop: [1, 2], register: 'conf', when: 'item == 2 or skip is undefined' }, BREAK],
  })) {
    it(`stay owed, and do not run, while their ${what} is skipped`, async () => {
      const scenario = durable({ tasks }, included);
      await scenario.play(...BROKEN);
      const { stdout } = await scenario.play('-e', 'skip=1');

      expect([handlersRun(stdout), stdout.includes('STILL OWED')]).to.deep.equal([[], true]);
      expect([handlersRun((await scenario.play()).stdout), scenario.records]).to.deep.equal([['restart'], []]);
    });
  }

  for (const [reads, when, isCleared] of [
    ['a variable of the play', 'flavour == 1', true],
    ['a fact', "ansible_facts.system == 'Plan 9'", true],
    ['the time', "ansible_facts.date_time.year == '1999'", false],
    ['a variable that reads -e', 'window', false],
    ['set_fact', 'chosen', false],
    ['a lookup', "lookup('env', 'ABSENT') == 'x'", false],
    ['a file', "'/absent' is exists", false],
    ['something undefined', 'absent is defined', false],
  ] as const) {
    it(`are ${isCleared ? 'cleared' : 'left owed'} by a skip that reads ${reads}`, async () => {
      const scenario = durable({
        gather_facts: true,
        gather_subset: ['!all', '!min', 'platform', 'date_time'],
        vars: { flavour: 0, window: '{{ hour == 3 }}' },
        tasks: [CONFIGURE, BREAK, { set_fact: { chosen: false } }],
        handlers: [{ ...RESTART, when }],
      });
      await scenario.play(...BROKEN);
      const { stdout } = await scenario.play('-e', 'hour=12');

      expect(stdout)
        .to.include(isCleared ? 'HANDLERS CLEARED' : 'STILL OWED')
        .and.include(`"${when}"`);
      expect(scenario.records).to.have.length(isCleared ? 0 : 1);
    });
  }

  for (const [reads, when, isReported] of [
    ['an extra variable', "item != spared | default('')", true],
    ['the item alone', "item != 'b'", false],
  ] as const) {
    it(`${isReported ? 'report' : 'do not report'} an item that a retry skips by ${reads}`, async () => {
      const scenario = durable({ handlers: [{ ...RESTART, loop: ['a', 'b'], when }] });
      await scenario.play(...BROKEN);

      const { stdout } = await scenario.play('-e', 'spared=b');

      expect(scenario.restarts).to.deep.equal(['h1']);
      expect(stdout.includes(`"${when}" does not hold there, and the rest of it ran`)).to.equal(isReported);
    });
  }

  it('see as changed the finished handler that notified them', async () => {
    const build = { name: 'build', copy: { content: 'x', dest: 'built' }, register: 'built', notify: 'restart' };
    const restart = {
      ...RESTART,
      shell: `test -z "{{ broken | default('') }}" && ${RESTART.shell}`,
      when: 'built is changed',
    };
    const scenario = durable({ tasks: [{ ...CONFIGURE, notify: 'build' }], handlers: [build, restart] });
    await afterRetry(scenario);

    expect(scenario.restarts).to.deep.equal(['h1']);
  });

  it('are found after the vars of their task were edited, and say since when they are owed', async () => {
    const scenario = durable({ tasks: [{ ...CONFIGURE, vars: { note: 1 } }, BREAK] });
    await scenario.play(...BROKEN);
    const { since } = JSON.parse(scenario.read(scenario.records[0]));
    scenario.setPlay({ tasks: [{ ...CONFIGURE, vars: { note: 2 } }] });

    expect((await scenario.play()).stdout).to.include(
      `ok: [h1]\n  h1 is owed "restart" since ${since}, from a run by `,
    );
    expect(scenario.restarts).to.deep.equal(['h1']);
  });

  it('make no connection for a task that needs none', async () => {
    const inventory = 'h1 ansible_ssh_executable=./ssh\n';
    const tasks = [{ debug: null, changed_when: true, notify: 'restart', become: true }];
    const scenario = durable(
      { tasks, handlers: [{ name: 'restart', debug: null }] },
      { inventory, ssh: '#!/bin/sh\ntouch called\n' },
    );
    chmodSync(scenario.path('ssh'), 0o755);
    const { code, stdout, stderr } = await scenario.play();

    expect([code, handlersRun(stdout), stderr, existsSync(scenario.path('called'))]).to.deep.equal([
      0,
      ['restart'],
      '',
      false,
    ]);
  });

  it('take their directory from a fact, once it is gathered', async () => {
    const vars = { conn3x_state_dir: '{{ ansible_facts.env.HOME }}/state' };
    const scenario = durable({ vars, gather_facts: true, gather_subset: ['!all', '!min', 'env'] });

    expect(await afterRetry(scenario)).to.deep.equal([['restart'], []]);
  });

  it('only warn of a state directory that is no absolute path', async () => {
    const { code, stderr } = await durable({
      vars: { conn3x_state_dir: 'state' },
      tasks: [{ command: 'true', notify: 'restart' }],
    }).play();

    expect([code, stderr.match(/must be absolute/g)]).to.deep.equal([0, ['must be absolute']]);
  });

  it('are read once for all hosts that share a machine', async () => {
    const scenario = durable({
      hosts: 'all',
      tasks: [{ debug: null, changed_when: true, notify: 'restart' }],
      handlers: [{ name: 'restart', debug: null }],
    });

    expect(await roundTripsOf(scenario)).to.equal(1);
  });

  it('touch no record when they are off', async () => {
    const scenario = durable();
    await scenario.play(...BROKEN, '--no-durable-handlers');

    expect(() => scenario.read('state')).to.throw('ENOENT');
  });

  it('cost no round trip until a handler has run', async () => {
    const tasks = [{ command: 'true', notify: 'restart' }, CONFIGURE, { ...CONFIGURE, name: 'Converged' }, BREAK];
    const roundTrips = async (durableHandlers?: boolean) => {
      const scenario = durable({ tasks });
      const count = await roundTripsOf(scenario, { extraVars: { broken: 'h1' }, durableHandlers });
      return [count, scenario.records.length];
    };

    expect([await roundTrips(), await roundTrips(false)]).to.deep.equal([
      [4, 2],
      [4, 0],
    ]);
  });
});

describe('tracked handlers, triggers and subscribers', () => {
  it('a first application that fails is still a first application', async () => {
    const scenario = new Scenario({ track_handlers: true, tasks: [{ debug: null, notify: 'restart' }, BREAK] });
    for (const args of [BROKEN, ['--tags', 'untagged'], ['--check'], [], []]) await scenario.play(...args);

    expect(scenario.restarts).to.deep.equal(['h1']);
  });

  it('a revision is stable until its task changes, and unknown in check mode', async () => {
    const tasks = [{ ...CONFIGURE, register: 'conf' }, { debug: { msg: '<{{ conf.revision }}>' } }];
    const scenario = new Scenario({ track_handlers: true, tasks });
    const revisions = [];
    for (const args of [[], [], ['-e', 'value=2', '--check'], [], ['-e', 'value=2']]) {
      revisions.push(/<(.*)>/.exec((await scenario.play(...args)).stdout)?.[1]);
    }
    const [first] = revisions;

    expect(revisions.slice(0, 4)).to.deep.equal([first, first, '(known after apply)', first]);
    expect(revisions[4]).to.match(/^\w+$/).and.not.equal(first);
  });

  it('triggers that use the item are kept for each item, and the order of keys is no change', async () => {
    const tasks = [
      { name: 'Do', shell: 'echo {{ item }} >> restarts', loop: ['a', 'b'], triggers: '{{ given[item] }}' },
    ];
    const scenario = new Scenario({ tasks });
    for (const given of [
      { a: { x: 1, y: 2 }, b: 1 },
      { a: { y: 2, x: 1 }, b: '1' },
    ])
      await scenario.play('-e', JSON.stringify({ given }));

    expect(scenario.restarts).to.deep.equal(['a', 'b', 'b']);
  });

  it('in an include that loops, a change fires the subscriber for its own item only', async () => {
    const steps = [
      { name: 'Edit', debug: null, changed_when: 'item == 1' },
      { shell: 'echo {{ item }} >> restarts', subscribe: 'Edit' },
    ];
    const scenario = durable({ tasks: [{ include_tasks: 'steps.yml', loop: [1, 2] }] }, { 'steps.yml': steps });
    await scenario.play();

    expect({ restarts: scenario.restarts, records: scenario.records }).to.deep.equal({ restarts: ['1'], records: [] });
  });

  it('a run_once subscriber runs where it has fired, and an include can subscribe', async () => {
    const tasks = [
      { name: 'Edit', debug: null, changed_when: "inventory_hostname == 'h2'" },
      { shell: RESTART.shell, subscribe: 'Edit', run_once: true },
      { include_tasks: 'steps.yml', subscribe: 'Edit' },
    ];
    const scenario = durable({ hosts: 'all', tasks }, { 'steps.yml': [RESTART] });
    await scenario.play();

    expect({ restarts: scenario.restarts, records: scenario.records }).to.deep.equal({
      restarts: ['h2', 'h2'],
      records: [],
    });
  });
});
