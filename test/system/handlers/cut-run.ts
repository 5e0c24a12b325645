import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { handlersRun, Project, recapOf, start, temporaryFolder } from '../../support/project.js';
import type { Relay } from '../../support/relay.js';
import type { Sshd } from '../../support/sshd.js';

const HOSTS = ['h1', 'h2'];
export const WAYS = ['kill the controller', 'drop the link', "kill the host's shell"] as const;
export type Way = (typeof WAYS)[number];

// A handler keeps what its files held when it ran, so a write that no restart followed shows as a difference.
// Each task has its own, so that one task's debt cannot make up for another's.
const SITE = `
- hosts: all
  gather_facts: false
  durable_handlers: true
  vars:
    root: "{{ playbook_dir }}/{{ inventory_hostname }}"
    conn3x_state_dir: "{{ root }}/state"
  tasks:
    - file: {path: "{{ root }}/etc", state: directory}
    - name: Main
      copy: {content: "main {{ value }}\\n", dest: "{{ root }}/etc/main"}
      notify: Build
    - name: Sites
      lineinfile: {path: "{{ root }}/etc/sites", regexp: "^{{ item }} ", line: "{{ item }} {{ value }}", create: true}
      loop: [a, b]
      notify: changed
    - name: Opaque
      shell: grep -qsx {{ value }} {{ root }}/etc/opaque || { echo {{ value }} > {{ root }}/etc/opaque; echo wrote; }
      register: opaque
      changed_when: opaque.stdout == 'wrote'
      notify: Rotate
    - command: "true"
      changed_when: false
  handlers:
    - name: Build
      copy: {src: "{{ root }}/etc/main", dest: "{{ root }}/etc/built", remote_src: true}
      notify: Restart
    - name: Restart
      shell: cat {{ root }}/etc/built {{ root }}/etc/main > {{ root }}/restarted
    - name: Reload
      shell: cat {{ root }}/etc/sites > {{ root }}/reloaded
      listen: changed
    - name: Rotate
      shell: cat {{ root }}/etc/opaque > {{ root }}/rotated
`;

/** Two hosts behind a link that the test can cut, and what must hold on them afterwards. */
export class CutRun {
  readonly project = new Project({ 'site.yml': SITE });

  constructor(
    sshd: Sshd,
    private readonly relay: Relay,
    private readonly command: readonly string[],
  ) {
    this.project.write({ inventory: HOSTS.map((host) => sshd.inventoryLine(host, { port: relay.port })).join('\n') });
  }

  makeFresh() {
    for (const host of HOSTS) rmSync(this.project.path(host), { recursive: true, force: true });
  }

  /** Each run has a home folder of its own, so that nothing on the controller can help the next. */
  start(value: number) {
    const env = { PATH: process.env.PATH, HOME: temporaryFolder() };
    return start([...this.command, '-i', 'inventory', 'site.yml', '-e', `value=${value}`], {
      cwd: this.project.folder,
      env,
    });
  }

  /** `isDue` is asked at each chunk on the link, from the first journal write on. Gives whether the run was cut. */
  async cut(value: number, way: Way, isDue: (chunks: number) => boolean, { fromStart = false } = {}) {
    const { child, done } = this.start(value);
    const runs = new Set<string>();
    let chunks = 0;
    let isCut = false;
    this.relay.onChunk = () => {
      for (const run of this.runsInJournals()) runs.add(run);
      if (isCut || (runs.size === 0 && !fromStart) || !isDue(chunks++)) return;
      isCut = true;
      if (way === 'kill the controller') child.kill('SIGKILL');
      else if (way === 'drop the link') this.relay.cut();
      else for (const id of shellsOf(runs)) endProcess(id);
    };
    await done;
    this.relay.onChunk = undefined;
    while (shellsOf(runs).length > 0) await sleep(10);
    return { isCut, chunks };
  }

  /** Runs to the end, twice. Gives what is wrong. */
  async faultsAfterCleanRun(value: number) {
    const clean = await this.start(value).done;
    const further = await this.start(value).done;
    const expected = `main ${value}\nmain ${value}\n${value}\na ${value}\nb ${value}\n`;
    // A cut in the loop can leave its lines in another order.
    const sorted = (text: string) => text.split('\n').toSorted().join();
    const running = (host: string) =>
      ['restarted', 'reloaded', 'rotated']
        .map((name) => `${host}/${name}`)
        .map((name) => (existsSync(this.project.path(name)) ? this.project.read(name) : ''))
        .join('');
    return [
      ...(clean.code === 0 ? [] : [`the clean run failed: ${clean.stdout}${clean.stderr}`]),
      ...HOSTS.filter((host) => sorted(running(host)) !== sorted(expected)).map(
        (host) => `no restart followed the last write on ${host}`,
      ),
      ...HOSTS.filter((host) => recapOf(further.stdout, host).changed !== 0).map(
        (host) => `a further run changed ${host}`,
      ),
      ...handlersRun(further.stdout).map((name) => `a further run ran ${name}`),
      ...this.runsInJournals().map((run) => `a debt of run ${run} is left`),
    ];
  }

  private runsInJournals() {
    const folders = HOSTS.map((host) => this.project.path(`${host}/state`)).filter((folder) => existsSync(folder));
    return folders
      .flatMap((folder) => readdirSync(folder))
      .flatMap((name) => /^\w+\.debt\.(\w+)\./.exec(name)?.[1] ?? []);
  }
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
