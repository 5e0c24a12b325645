// Runs on the fleet's controller, since the relays that it cuts must lie in that network.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { runPlaybook } from '../../../src/index.js';
import { Project, start, temporaryFolder } from '../../support/project.js';
import { Relay } from '../../support/relay.js';

export const WAYS = ['kill the controller', 'drop the link', "kill the host's shell"] as const;
export type Way = (typeof WAYS)[number];

export interface Machine {
  name: string;
  address: string;
  /** The login's home, as this machine sees it. */
  home: string;
  /** Its line of an inventory, with `PORT` for the port. */
  line: string;
}

// A handler keeps what its files held when it ran, so a write that no restart followed shows as a difference.
// Each task has its own, so that one task's record cannot make up for another's.
const SITE = `
- hosts: all
  gather_facts: false
  tasks:
    - file: {path: app/etc, state: directory}
    - name: Main
      copy: {content: "main {{ value }}\\n", dest: app/etc/main}
      notify: Build
    - name: Sites
      lineinfile: {path: app/etc/sites, regexp: "^{{ item }} ", line: "{{ item }} {{ value }}", create: true}
      loop: [a, b]
      register: sites
      notify: changed
    - name: Opaque
      shell: grep -qsx {{ value }} app/etc/opaque || { echo {{ value }} > app/etc/opaque; echo wrote; }
      register: opaque
      changed_when: opaque.stdout == 'wrote'
      notify: Rotate
    - command: "true"
      changed_when: false
  handlers:
    - name: Build
      copy: {src: app/etc/main, dest: app/etc/built, remote_src: true}
      notify: Restart
    - name: Restart
      shell: cat app/etc/built app/etc/main > app/restarted
    - name: Reload
      shell: grep '^{{ item.item }} ' app/etc/sites > app/reloaded-{{ item.item }}
      loop: "{{ sites.results | select('changed') }}"
      listen: changed
    - name: Rotate
      shell: cat app/etc/opaque > app/rotated
`;

/** Separate machines behind links that the test can cut, and what must hold on them afterwards. All settings are the defaults. */
export class CutRun {
  private readonly project = new Project({ 'site.yml': SITE });

  static async start(machines: Machine[], command: string[]) {
    return new CutRun(
      machines,
      await Promise.all(machines.map(({ address }) => Relay.start(address, 22, '127.0.0.1'))),
      command,
    );
  }

  private constructor(
    private readonly machines: Machine[],
    private readonly relays: Relay[],
    private readonly command: string[],
  ) {
    const lines = machines.map(({ line }, index) => line.replace('PORT', `${relays[index].port}`));
    this.project.write({ inventory: lines.join('\n') });
  }

  makeFresh() {
    for (const { home } of this.machines) {
      for (const name of ['app', '.local']) rmSync(`${home}/${name}`, { recursive: true, force: true });
    }
  }

  read(name: string, { home } = this.machines[0]) {
    return existsSync(`${home}/app/${name}`) ? readFileSync(`${home}/app/${name}`, 'utf8') : '';
  }

  /** `isDue` is asked at each chunk on a link, from the first record on. Gives whether the run was cut. */
  async cut(value: number, way: Way, isDue: (chunks: number) => boolean, { fromStart = false } = {}) {
    const args = ['-i', 'inventory', 'site.yml', '-e', `value=${value}`];
    const { child, done } = start([...this.command, ...args], { cwd: this.project.folder, env: newEnvironment() });
    const runs = new Set<string>();
    let chunks = 0;
    let isCut = false;
    const onChunk = () => {
      for (const run of this.runsWithRecords()) runs.add(run);
      if (isCut || (runs.size === 0 && !fromStart) || !isDue(chunks++)) return;
      isCut = true;
      if (way === 'kill the controller') child.kill('SIGKILL');
      else if (way === 'drop the link') for (const relay of this.relays) relay.cut();
      else for (const id of shellsOf(runs)) endProcess(id);
    };
    for (const relay of this.relays) relay.onChunk = onChunk;
    await done;
    for (const relay of this.relays) relay.onChunk = undefined;
    while (shellsOf(runs).length > 0) await sleep(20);
    return { isCut, chunks };
  }

  /** Runs to the end, twice. Gives what is wrong. */
  async faultsAfterCleanRun(value: number) {
    const clean = await this.runWhole(value);
    const further = await this.runWhole(value);
    const expected = `main ${value}\nmain ${value}\na ${value}\nb ${value}\n${value}\n`;
    const running = (machine: Machine) =>
      ['restarted', 'reloaded-a', 'reloaded-b', 'rotated'].map((name) => this.read(name, machine)).join('');
    return [
      ...clean.filter((result) => /^(failed|unreachable)/.test(result)).map((result) => `the clean run: ${result}`),
      ...this.machines
        .filter((each) => running(each) !== expected)
        .map(({ name }) => `no restart followed the last write on ${name}`),
      ...further.map((result) => `a further run: ${result}`),
      ...this.runsWithRecords().map((run) => `a record of run ${run} is left`),
    ];
  }

  /** Gives each result that is a change, a failure or a handler's. */
  async runWhole(value: number) {
    const results: string[] = [];
    await runPlaybook({
      playbooks: ['site.yml'],
      inventory: ['inventory'],
      extraVars: { value },
      cwd: this.project.folder,
      env: newEnvironment(),
      onEvent(event) {
        if (event.kind !== 'host-result' || (event.status === 'ok' && !event.task.handler)) return;
        results.push(`${event.status} ${event.host} ${event.task.name} ${event.result.msg ?? ''}`);
      },
    });
    return results;
  }

  private runsWithRecords() {
    return this.machines
      .map(({ home }) => `${home}/.local/state/conn3x`)
      .flatMap((folder) => (existsSync(folder) ? readdirSync(folder) : []))
      .flatMap((name) => /^\w+\.debt\.(\w+)\./.exec(name)?.[1] ?? []);
  }
}

/** Each run has a home folder of its own, so that nothing on the controller can help the next. */
function newEnvironment() {
  return { PATH: process.env.PATH, HOME: temporaryFolder(), ANSIBLE_HOST_KEY_CHECKING: 'false' };
}

/** Only the shells of our own runs carry these ids. */
function shellsOf(runs: ReadonlySet<string>) {
  const carriesRun = (id: string) => {
    try {
      const words = readFileSync(`/proc/${id}/cmdline`, 'utf8');
      return [...runs].some((run) => words.includes(`conn3x-${run}`));
    } catch {
      return false;
    }
  };
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name) && carriesRun(name))
    .map(Number);
}

function endProcess(id: number) {
  try {
    process.kill(id, 'SIGKILL');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}
