import { expect } from 'chai';
import { type Container, PODMAN_ENV, startContainer } from '../../support/lab/index.js';
import { Project } from '../../support/project.js';

const SITE = `
- hosts: node
  gather_facts: false
  tasks:
    - {name: "Write \\"{{ file }}\\"\\nforged", copy: {content: hunter2-content, dest: "/tmp/{{ file }}"}}
    - {name: Hidden, copy: {content: x, dest: "/tmp/hunter2-{{ file }}"}, no_log: true}
    - {name: Run, command: echo hunter2-argument}
    - {name: Look, command: "true", changed_when: false}
`;

describe("a host's log", () => {
  let node: Container;
  before(async () => void (node = await startContainer()));
  after(() => node?.remove());

  /** The lines that a run adds, each after its syslog facility and without its operator. */
  async function logged(args: string[], env = {}) {
    const read = async () => {
      const entries = await node.exec('journalctl --sync; journalctl -t conn3x -o json');
      return (entries.match(/^\{.*/gm) ?? []).map((line) => JSON.parse(line));
    };
    const before = (await read()).length;
    const project = new Project({ inventory: node.inventoryLine('node'), 'site.yml': SITE });
    await project.run(['-i', 'inventory', 'site.yml', ...args], { env: { ...PODMAN_ENV, ...env } });
    return (await read())
      .slice(before)
      .map((entry) => `${entry.SYSLOG_FACILITY} ${entry.MESSAGE.replace(/ operator="\S+@\S+"$/, '')}`);
  }

  it('gets one line for each change, without content', async () => {
    expect(await logged(['-e', 'file=a'])).to.deep.equal([
      '1 module="copy" target="/tmp/a" task="Write \\"{{ file }}\\"\\nforged"',
      '1 module="copy" target="(hidden)" task="Hidden"',
      '1 module="command" task="Run"',
    ]);
    expect(await logged(['-e', 'file=a'], { ANSIBLE_SYSLOG_FACILITY: 'LOG_LOCAL3' })).to.deep.equal([
      '19 module="command" task="Run"',
    ]);
  });

  it('gets none in check mode, or under no_target_syslog', async () => {
    expect([
      await logged(['-e', 'file=b', '--check']),
      await logged(['-e', 'file=b'], { ANSIBLE_NO_TARGET_SYSLOG: '1' }),
    ]).to.deep.equal([[], []]);
  });
});
