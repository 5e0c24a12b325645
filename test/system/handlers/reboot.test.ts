import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { type Container, output, PODMAN_ENV, startContainer } from '../../support/lab/index.js';
import { Project } from '../../support/project.js';

// The command only leaves a mark. The test then restarts the container, which is all that a boot is to it.
const REBOOT = `reboot: {reboot_command: "/bin/sh -c 'echo asked >> /asked'", reboot_timeout: 120}`;
const CHANGE = `{name: Kernel, copy: {content: "{{ version }}", dest: /kernel}`;

const PLAYS = {
  'a durable handler': `tasks: [${CHANGE}, notify: Reboot}]\n  handlers: [{name: Reboot, ${REBOOT}}]`,
  'a subscriber': `tasks: [${CHANGE}}, {name: Reboot, ${REBOOT}, subscribe: Kernel}]`,
  'a task with triggers': `tasks: [{name: Reboot, ${REBOOT}, triggers: "{{ version }}"}]`,
};

describe('reboot', () => {
  let node: Container;
  let version = 0;
  before(async () => (node = await startContainer({ init: ['sleep', 'infinity'] })));
  after(() => node?.remove());

  const timesAsked = async () => Number(await node.exec('cat /asked | wc -l'));
  const boot = () => output(['podman', 'restart', '--time=0', node.name]);

  for (const [role, play] of Object.entries(PLAYS)) {
    it(`as ${role} runs again after a cut only if the host has not booted`, async () => {
      const site = `- hosts: node\n  gather_facts: false\n  durable_handlers: true\n  ${play}\n`;
      const project = new Project({ inventory: node.inventoryLine('node'), 'site.yml': site });
      const start = () =>
        project.start(['-i', 'inventory', 'site.yml', '-e', `version=${version}`], {
          env: { ...PODMAN_ENV, CONN3X_STATE_DIR: '' },
        });
      const untilAsked = async (times: number) => {
        const run = start();
        while ((await timesAsked()) < times) {
          expect(run.child.exitCode, run.printed.stdout + run.printed.stderr).to.equal(null);
          await sleep(100);
        }
        return run;
      };
      const cutOff = async (times: number) => {
        const { child, done } = await untilAsked(times);
        child.kill('SIGKILL');
        await done;
        while ((await node.attempt('grep -qs "[c]onn3x-[0-9a-f]" /proc/*/cmdline')).code === 0) await sleep(100);
      };
      await node.exec(': > /asked');

      version++;
      await cutOff(1);
      await cutOff(2);
      await boot();
      const afterBoot = await start().done;
      expect({ code: afterBoot.code, asked: await timesAsked() }).to.deep.equal({ code: 0, asked: 2 });

      version++;
      const whole = await untilAsked(3);
      await boot();
      const codes = [(await whole.done).code, (await start().done).code];
      expect({ codes, asked: await timesAsked() }).to.deep.equal({ codes: [0, 0], asked: 3 });
      expect(await node.exec('ls /var/lib/conn3x')).to.not.include('debt');
    });
  }
});
