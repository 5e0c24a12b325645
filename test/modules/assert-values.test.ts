import { expect } from 'chai';
import { Project } from '../support/project.js';

/** The hint of each failed task. */
async function hintsOf(vars: object, tasks: object[]) {
  const play = { hosts: 'h1', gather_facts: false, ignore_errors: true, vars };
  const lines = [
    `- ${JSON.stringify(play).slice(0, -1)}, tasks: [`,
    ...tasks.map((task) => `  ${JSON.stringify(task)},`),
    '  ]}',
  ];
  return hintsIn(new Project({ 'site.yml': lines.join('\n') }));
}

async function hintsIn(project: Project) {
  const { stdout } = await project.run();
  return stdout
    .split('[ERROR]')
    .slice(1)
    .map((block) => /^hint: (.*(?:\n +.*)*)/m.exec(block)?.[1].replace(/\n +/g, '; '));
}

const failing = (...conditions: string[]) => conditions.map((that) => ({ assert: { that } }));

describe('a failed assert', () => {
  it('shows each side that is no constant', async () => {
    const vars = { disk: { free: 412 }, least: 1024, os: 'Debian', ports: [80, 443], text: 'x'.repeat(300) };
    const tasks = failing(
      'disk.free > least * 2',
      "os | lower in ['rocky'] or ports[1:] | length == 2",
      "absent is defined and os.startswith('D')",
      "text == ''",
      "lookup('pipe', 'echo once') == os",
    );

    expect(await hintsOf(vars, tasks)).to.deep.equal([
      'disk.free is 412; least * 2 is 2048',
      "os | lower is 'debian'; ports[1:] | length is 1",
      "absent is undefined; os.startswith('D') is True",
      'text is text of 300 characters',
      "os is 'Debian'",
    ]);
  });

  it('hides what may be a secret', async () => {
    const project = new Project({
      'site.yml': `- hosts: h1
  gather_facts: false
  ignore_errors: true
  vars: {db_password: abc, login: {token: abc}, url: "//{{ db_password }}"}
  tasks:
    - set_fact: {seed: abc}
      no_log: true
    - assert: {that: db_password == 'x'}
    - assert: {that: "login == {}"}
    - assert: {that: seed | upper == 'x'}
    - assert: {that: url == 'x'}
    - assert: {that: db_password | length > 8}
`,
    });
    const hidden = ['db_password', 'login', 'seed | upper', 'url'].map(
      (side) => `${side} is hidden, since it may be a secret`,
    );

    expect(await hintsIn(project)).to.deep.equal([...hidden, 'db_password | length is 3']);
  });
});

describe('an undefined variable', () => {
  it('gets the name that may have been meant', async () => {
    const tasks = ['{{ htp_port }}', '{{ site.nmae }}'].map((msg) => ({ debug: { msg } }));

    expect(await hintsOf({ http_port: 80, site: { name: 'a' } }, tasks)).to.deep.equal([
      'did you mean "http_port"?',
      'did you mean "name"?',
    ]);
  });
});
