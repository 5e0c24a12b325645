import { Project } from '../../test/support/project.js';
import {
  CONN3X,
  faster,
  inProcessorTime,
  measure,
  medians,
  slower,
  time,
  type Figure,
  type Measurement,
  type Options,
  type Run,
} from './measure.js';

interface Job {
  readonly hosts?: number;
  /** The keys of a play, as YAML. */
  readonly play: string;
  readonly files?: Record<string, string>;
}

const HASHES: Job = {
  play: `
  tasks:
    - debug: {msg: "{{ ('secret' ~ item) | password_hash('sha512') }}"}
      loop: "{{ range(10) | list }}"`,
};

const COMBINE: Job = {
  play: `
  tasks:
    - set_fact: {ports: "{{ ports | default({}) | combine({'service' ~ item: item}) }}"}
      loop: "{{ range(5000) | list }}"
    - assert: {that: ports | length == 5000}`,
};

function peerList(heading: string): Job {
  const play = `
  tasks:
    - set_fact: {port: 80}
    - set_fact: {digest: "{{ lookup('template', 'peers.j2') | hash }}"}`;
  const files = {
    'group_vars/all.yml': 'address: "{{ inventory_hostname }}.example.org"',
    'peers.j2': `${heading}{% for peer in groups.all %}\n{{ hostvars[peer].address }}:{{ hostvars[peer].port }}\n{% endfor %}\n`,
  };
  return { hosts: 1000, play, files };
}

function computedList(items: number): Job {
  const play = `
  vars:
    wanted: "{{ range(${items}) | map('string') | map('regex_replace', '^', 'user') | list }}"
  tasks:
    - debug: {msg: "{{ item }}"}
      loop: "{{ wanted }}"
      when: item == wanted | last`;
  return { play };
}

/** Work that is all in templates. `release` is the `conn3x-playbook` of the last release. */
export function templateJobs(options: Options): Figure[] {
  const { runs, reference } = options;
  const of = medians(runs, {
    hashes: workOf(HASHES),
    theirHashes: workOf(HASHES, [reference]),
    longList: workOf(computedList(3000)),
    shortList: workOf(computedList(300)),
    combine: workOf(COMBINE),
  });
  const { megabytes } = of('combine');
  return [
    faster("Ten of `password_hash('sha512')`", of('hashes'), 'Ansible', of('theirHashes'), 1),
    slower('A computed list that the `when` of its loop reads, 3,000 items', of('longList'), '300', of('shortList'), 6),
    {
      work: '`set_fact` with `combine` over 5,000 items',
      measured: `${Math.round(megabytes)} MB of 200`,
      ratio: megabytes / 200,
      target: { atMost: 1 },
    },
    besideRelease(
      'A template over the `hostvars` of all hosts, on 1,000 hosts, processor time',
      peerList(''),
      options,
      3,
    ),
    // No two hosts get the same text, so none of the 1,000 renderings can be saved.
    besideRelease("The same, with the host's own name in it", peerList('# {{ inventory_hostname }}\n'), options),
  ];
}

function besideRelease(work: string, job: Job, { runs, release }: Options, atLeast?: number): Figure {
  const timed = (tool: readonly string[]) => (): Measurement => inProcessorTime(workOf(job, tool)());
  if (release === undefined) {
    return { work, measured: time(medians(runs, { ours: timed(CONN3X) })('ours')), ratio: 1, target: undefined };
  }
  const of = medians(runs, { ours: timed(CONN3X), release: timed([release]) });
  return faster(work, of('ours'), 'the last release', of('release'), atLeast);
}

function workOf({ hosts = 1, play, files }: Job, tool: readonly string[] = CONN3X): () => Run {
  const project = new Project({
    ...files,
    'site.yml': `- hosts: all\n  gather_facts: false${play}\n`,
    inventory: `h[1:${hosts}] ansible_connection=local`,
  });
  const command = [...tool, '-i', project.path('inventory'), project.path('site.yml')];
  return () => measure(command, { recap: /: ok=\d+ .* failed=0 /, hosts });
}
