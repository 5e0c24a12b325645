import { expect } from 'chai';
import { start } from '../support/project.js';
import { BREAK, CONFIGURE, RESTART, Scenario } from './scenario.js';

const printedCommands = (stdout: string) => stdout.split('To run them:\n')[1].match(/^ {2}\S.*/gm) ?? [];
const paste = (scenario: Scenario, command: string) => start(['bash', '-c', command], { cwd: scenario.folder }).done;

describe('the account of a run', () => {
  it('names each dropped handler with its host, task and reason', async () => {
    const { stdout } = await new Scenario({ hosts: 'all' }).play('-e', 'broken=h1,h3');

    expect(stdout).to.match(
      /HANDLERS NOTIFIED AND NOT RUN \*+\n {2}restart\n {4}on h1, h3: notified by "Configure"; the task "Break" failed\n/,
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

  it('prints commands that run the missed handlers on just the hosts that missed them', async () => {
    const other = { name: 'other', shell: 'echo other {{ inventory_hostname }} >> restarts' };
    const tasks = [
      CONFIGURE,
      { command: 'true', changed_when: 'broken is defined', notify: 'other', when: "inventory_hostname == 'h3'" },
      BREAK,
    ];
    const scenario = new Scenario({ hosts: 'all', tasks, handlers: [RESTART, other] });
    const { stdout } = await scenario.play('-e', 'broken=h1,h3 password=hunter2');
    for (const command of printedCommands(stdout)) await paste(scenario, command);

    expect(scenario.restarts).to.deep.equal(['h2', 'h1', 'h3', 'other h3']);
    expect(stdout).to.not.include('hunter2');
  });

  it('keeps odd names as text in its commands', async () => {
    const [host, handler] = ["it's a/b, $(touch hacked)", '-re"start\n`touch hacked`'];
    const inventory = { all: { hosts: { [host]: null, h2: null }, vars: { ansible_connection: 'local' } } };
    const tasks = [{ command: 'true', changed_when: 'broken is defined', notify: handler }, BREAK];
    const scenario = new Scenario(
      { hosts: 'all', durable_handlers: true, tasks, handlers: [{ ...RESTART, name: handler }] },
      { inventory },
    );
    const { stdout } = await scenario.play('-e', JSON.stringify({ broken: [host] }));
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
