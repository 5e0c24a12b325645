import { Project } from '../../test/support/project.js';
import {
  CONN3X,
  faster,
  measure,
  medians,
  slower,
  time,
  type Figure,
  type Measurement,
  type Options,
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

const PEERS: Job = {
  hosts: 1000,
  play: `
  tasks:
    - set_fact: {port: 80}
    - set_fact: {digest: "{{ lookup('template', 'peers.j2') | hash }}"}`,
  files: {
    'group_vars/all.yml': 'address: "{{ inventory_hostname }}.example.org"',
    'peers.j2': '{% for peer in groups.all %}\n{{ hostvars[peer].address }}:{{ hostvars[peer].port }}\n{% endfor %}\n',
  },
};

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
export function templateJobs({ runs, reference, release }: Options): Figure[] {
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
    peers(runs, release),
  ];
}

function peers(runs: number, release: string | undefined): Figure {
  const work = 'A template over the `hostvars` of all hosts, on 1,000 hosts';
  if (release === undefined) {
    return { work, measured: time(medians(runs, { ours: workOf(PEERS) })('ours')), ratio: 1, target: undefined };
  }
  const of = medians(runs, { ours: workOf(PEERS), release: workOf(PEERS, [release]) });
  return faster(work, of('ours'), 'the last release', of('release'), 3);
}

function workOf({ hosts = 1, play, files }: Job, tool: readonly string[] = CONN3X): () => Measurement {
  const project = new Project({
    ...files,
    'site.yml': `- hosts: all\n  gather_facts: false${play}\n`,
    inventory: `h[1:${hosts}] ansible_connection=local`,
  });
  const command = [...tool, '-i', project.path('inventory'), project.path('site.yml')];
  return () => measure(command, { recap: /: ok=\d+ .* failed=0 /, hosts });
}
