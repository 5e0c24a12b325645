import { expect } from 'chai';
import { start } from '../support/project.js';
import { BREAK, CONFIGURE, RESTART, Scenario } from './scenario.js';

const printedCommands = (stdout: string) => stdout.split('To run them:\n')[1].match(/^ {2}\S.*/gm) ?? [];
const paste = (scenario: Scenario, command: string) => start(['bash', '-c', command], { cwd: scenario.folder }).done;

describe('the account of a run', () => {
  it('names each dropped handler with its host, task and reason', async () => {
    const { stdout } = await new Scenario({ hosts: 'all' }).play('-e', 'broken=h1,h3');

    expect(stdout).to.match(
      /HANDLERS NOTIFIED AND NOT RUN \*+\n {2}restart\n {4}on h1, h3: notified by "Configure"; the task "Break" failed; it stays owed\n {6}since \S+Z, from a run by \S+@/,
    );
  });

  for (const [why, task] of Object.entries({
    end_host: { meta: 'end_host' },
    end_play: { meta: 'end_play' },
    'an error ended the run': { command: 'true', notify: 'nobody' },
    unreachable: { ping: null, vars: { ansible_connection: 'ssh', ansible_host: '127.0.0.1', ansible_port: 1 } },
  })) {
    it(`gives the reason: ${why}`, async () => {
      const { stdout } = await new Scenario({ tasks: [CONFIGURE, task] }).play();

      expect(stdout).to.match(new RegExp(`on h1: notified by "Configure"; .*${why}`));
    });
  }

  it('reports a handler that a later one notified in the last flush', async () => {
    const later = { name: 'later', command: 'true', notify: 'restart' };
    const { stdout } = await new Scenario({
      post_tasks: [{ command: 'true', notify: 'later' }],
      tasks: [],
      handlers: [RESTART, later],
    }).play();

    expect(stdout).to.include('on h1: notified by "later"; its turn in the last flush had passed');
  });

  for (const [how, flags] of Object.entries({ 'by their records': [], 'without records': ['--no-durable-handlers'] })) {
    it(`prints commands that run the missed handlers on just the hosts that missed them, ${how}`, async () => {
      const other = { name: 'other', shell: 'echo other {{ inventory_hostname }} >> restarts' };
      const extra = { copy: { content: 'x', dest: 'extra' }, notify: 'other', when: "inventory_hostname == 'h3'" };
      const scenario = new Scenario({ hosts: 'all', tasks: [CONFIGURE, extra, BREAK], handlers: [RESTART, other] });
      const { stdout } = await scenario.play('-e', 'broken=h1,h3', ...flags);
      for (const command of printedCommands(stdout)) await paste(scenario, command.replace('FILL_IN', 'none'));

      expect(scenario.restarts.toSorted()).to.deep.equal(['h1', 'h2', 'h3', 'other h3']);
    });
  }

  it('prints no value of -e, and its command does not run without them', async () => {
    const scenario = new Scenario({});
    const { stdout } = await scenario.play('-e', "broken=h1 value='hunter2 b=c'", '-e', '{"token": "hunter3"}');
    const [command] = printedCommands(stdout);
    const { code, stderr } = await paste(scenario, command);

    expect(command).to.include("-e 'broken=FILL_IN value=FILL_IN' -e FILL_IN");
    expect(stdout).to.not.include('hunter');
    expect({ code, conf: scenario.read('h1.conf') }).to.deep.equal({ code: 1, conf: 'hunter2 b=c' });
    expect(stderr).to.include('FILL_IN in place of a value');
  });

  for (const flag of ['--list-owed', '--check']) {
    it(`prints after ${flag} a command that runs only that play's handler, and clears it`, async () => {
      const scenario = new Scenario({});
      const play = (name: string, tasks: object[]) => ({
        ...JSON.parse(scenario.read('site.yml'))[0],
        name,
        tasks: [{ shell: 'echo task >> restarts' }, ...tasks],
        handlers: [{ name: 'restart', shell: `echo ${name} >> restarts` }],
      });
      scenario.write({ 'site.yml': JSON.stringify([play('db', []), play('web', [CONFIGURE, BREAK])]) });
      await scenario.play('-e', 'broken=h1');
      for (const command of printedCommands((await scenario.play(flag)).stdout)) await paste(scenario, command);

      expect([scenario.restarts, scenario.records]).to.deep.equal([['task', 'task', 'web'], []]);
    });
  }

  it('prints a whole retry after --list-owed, where a task may depend on the change', async () => {
    const migrate = { shell: 'echo migrated >> restarts', when: 'conf is changed' };
    const scenario = new Scenario({ tasks: [{ ...CONFIGURE, register: 'conf' }, BREAK, migrate] });
    await scenario.play('-e', 'broken=h1');
    for (const command of printedCommands((await scenario.play('--list-owed')).stdout)) await paste(scenario, command);

    expect([scenario.restarts, scenario.records]).to.deep.equal([['migrated', 'h1'], []]);
  });

  it('prints a command for a handler that end_host drops, though a retry would drop it again', async () => {
    const scenario = new Scenario({ tasks: [CONFIGURE, { meta: 'end_host' }] });
    for (const command of printedCommands((await scenario.play()).stdout)) await paste(scenario, command);

    expect([scenario.restarts, scenario.records]).to.deep.equal([['h1'], []]);
  });

  it('--handlers-only changes nothing, not even under check_mode: false, and runs the owed items of the owed role', async () => {
    const role = {
      'roles/app/tasks/main.yml': [
        { shell: 'echo task >> tasks', check_mode: false },
        {
          name: 'Write',
          copy: { content: '1', dest: '{{ app }}{{ item }}' },
          loop: [1, 2],
          register: 'conf',
          notify: 'restart',
        },
        { ...BREAK, when: ["app == 'b'", BREAK.when] },
        { meta: 'flush_handlers' },
      ],
      'roles/app/handlers/main.yml': [
        {
          name: 'restart',
          shell: 'echo {{ app }}{{ item.item }} >> restarts',
          loop: "{{ conf.results | select('changed') }}",
        },
      ],
    };
    const tasks = ['a', 'b'].map((app) => ({ include_role: { name: 'app' }, vars: { app } }));
    const scenario = new Scenario({ tasks, handlers: [] }, { ...role, a1: '1', a2: '1', b1: '1' });
    await scenario.play('-e', 'broken=h1');
    await scenario.play('--handlers-only', '--notify', 'restart');

    expect([scenario.restarts, scenario.read('tasks'), scenario.records]).to.deep.equal([['b2'], 'task\ntask\n', []]);
  });

  it('keeps odd names as text in its commands', async () => {
    const [host, handler] = ["it's a/b, $(touch hacked)", '-re"start\n`touch hacked`'];
    const inventory = { all: { hosts: { [host]: null, h2: null }, vars: { ansible_connection: 'local' } } };
    const tasks = [{ command: 'true', changed_when: 'broken is defined', notify: handler }, BREAK];
    const scenario = new Scenario(
      { hosts: 'all', durable_handlers: true, tasks, handlers: [{ ...RESTART, name: handler }] },
      { inventory },
    );
    await scenario.play('-e', JSON.stringify({ broken: [host] }));
    const { stdout } = await scenario.play('--list-owed');
    await paste(scenario, printedCommands(stdout).join('\n'));

    expect(scenario.restarts).to.deep.equal(['h2', host]);
    expect(scenario.records).to.deep.equal([]);
    expect(() => scenario.read('hacked')).to.throw();
  });

  it('--notify runs a handler that looks at its notifier, and refuses a name that nothing answers', async () => {
    const scenario = new Scenario({
      tasks: [{ ...CONFIGURE, register: 'conf' }],
      handlers: [{ ...RESTART, when: 'conf is changed' }],
    });
    await scenario.play();
    await scenario.play('--notify', 'restart');
    const { code, stdout, stderr } = await scenario.play('--notify', 'restrat');

    expect(scenario.restarts).to.deep.equal(['h1', 'h1']);
    expect({ code, stdout }).to.deep.equal({ code: 1, stdout: '' });
    expect(stderr).to.include('did you mean "restart"?');
  });

  it('ends a check run with the plan', async () => {
    const { stdout } = await new Scenario({ hosts: 'web' }).play('--check');

    expect(stdout).to.match(
      /HANDLER PLAN \*+\n {2}restart\n {4}would run on: h1, h2\n {4}notified by: {2}"Configure"\n/,
    );
  });
});
