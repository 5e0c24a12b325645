import { expect } from 'chai';
import { CONFIGURE, RESTART, Scenario } from './scenario.js';

const UNCHANGED = { command: 'true', changed_when: false };
const ROLE = { 'roles/web/handlers/main.yml': [{ name: 'restart', debug: null }], 'roles/web/tasks/main.yml': [] };

describe('the check of the handler table', () => {
  it('warns of a misspelt notification, with both places', async () => {
    const { code, stderr } = await new Scenario({ tasks: [{ ...UNCHANGED, notify: 'restrat' }] }).play();

    expect(code).to.equal(0);
    expect(stderr).to.match(
      /site\.yml:\d+:\d+: no handler is named or listens to "restrat"[^]*did you mean "restart" \(site\.yml:\d+:\d+\)/,
    );
  });

  it('follows an include with a literal target', async () => {
    const tasks = [{ include_role: { name: 'web' } }, { include_tasks: 'more.yml' }];
    const more = [{ ...UNCHANGED, notify: ['restart', 'nobody'] }];
    const { stderr } = await new Scenario({ tasks, handlers: [] }, { ...ROLE, 'more.yml': more }).play();

    expect(stderr.match(/listens to "\w+"/g)).to.deep.equal(['listens to "nobody"']);
  });

  it('claims nothing that an include with a templated target could make untrue', async () => {
    const tasks = [{ include_role: { name: '{{ "web" }}' } }, { ...UNCHANGED, notify: 'restart' }];
    const scenario = new Scenario({ tasks, handlers: [{ name: 'idle', debug: null }] }, ROLE);
    const { code, stderr } = await scenario.play('--strict-handlers');

    expect({ code, stderr }).to.deep.equal({ code: 0, stderr: '' });
    expect((await scenario.play('--syntax-check')).stderr)
      .to.include('unless the include')
      .and.not.include('never notified');
  });

  it('warns of shadowing between different bodies', async () => {
    const { stderr } = await new Scenario({ roles: ['web'] }, ROLE).play();

    expect(stderr).to.match(
      /roles\/web\/handlers\/main\.yml:1:\d+: the handler "restart" is shadowed by the one at site\.yml:\d+/,
    );
  });

  it('shows an idle handler and an undefined name only when asked, and is strict only about the name', async () => {
    const idle = new Scenario({ handlers: [RESTART, { name: 'idle', debug: null }] });
    const unnamed = new Scenario({ handlers: [RESTART, { name: 'stop {{ nope }}', debug: null }] });

    expect([(await idle.play()).stderr, (await unnamed.play()).stderr]).to.deep.equal(['', '']);
    expect((await idle.play('--syntax-check')).stderr).to.include('"idle" is never notified');
    expect((await unnamed.play('--syntax-check')).stderr).to.include("'nope' is undefined");
    expect([(await idle.play('--strict-handlers')).code, (await unnamed.play('--strict-handlers')).code]).to.deep.equal(
      [0, 4],
    );
  });

  for (const [message, play] of Object.entries({
    'listens to "nobody"': { handlers: [{ ...RESTART, after: 'nobody' }] },
    'listens to "none"': { tasks: [{ meta: 'flush_handlers', only: 'none' }] },
    'needs a name': { tasks: [{ debug: null, triggers: 1 }] },
    'uses "Configure" twice': { tasks: [CONFIGURE, { ...CONFIGURE, triggers: 1 }] },
    'subscribe to itself': { tasks: [{ ...CONFIGURE, subscribe: 'Configure' }] },
  })) {
    it(`refuses at load: ${message}`, async () => {
      const { code, stdout, stderr } = await new Scenario(play).play();

      expect({ code, stdout }).to.deep.equal({ code: 4, stdout: '' });
      expect(stderr).to.include(message);
    });
  }
});

describe('--list-handlers', () => {
  const play = {
    roles: ['web'],
    tasks: [{ ...CONFIGURE, name: 'Say "hi"\n]', notify: 'changed' }],
    handlers: [
      { ...RESTART, listen: 'changed', after: 'check' },
      { name: 'check', debug: null },
    ],
  };

  it('prints the table in run order', async () => {
    const { stdout } = await new Scenario(play, ROLE).play('--list-handlers');

    expect(stdout.match(/^ {6}\S.*/gm)?.map((line) => line.trim())).to.deep.equal([
      'web : restart',
      'check',
      'restart',
    ]);
    expect(stdout).to.match(/shadowed by: restart \(site[^]*listens to: +changed[^]*notified by: Say/);
  });

  it('prints a graph in which names are only text', async () => {
    const { stdout } = await new Scenario(play, ROLE).play('--list-handlers=mermaid');

    expect(stdout.split('\n').map((line) => line.trim())).to.deep.equal([
      'flowchart LR',
      'subgraph p1["Play"]',
      'p1n1(["web : restart"])',
      'p1n2(["check"])',
      'p1n3(["restart"])',
      'p1n4{{"changed"}}',
      'p1n5["Say #34;hi#34;#10;#93;"]',
      'p1n3 -. shadows .-> p1n1',
      'p1n4 --> p1n3',
      'p1n2 -. before .-> p1n3',
      'p1n5 --> p1n4',
      'end',
      '',
    ]);
  });
});
