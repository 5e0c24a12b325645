import { Project } from '../../test/support/project.js';
import { CONN3X, measure, medians, slower, type Figure, type Measurement, type Options } from './measure.js';

interface Size {
  readonly hosts: number;
  readonly tasks: number;
  readonly handlers: number;
}

const SIZES: Record<string, (share: number) => Size> = {
  '10,000 hosts': (share) => ({ hosts: 10_000 * share, tasks: 10, handlers: 2 }),
  '10,000 tasks': (share) => ({ hosts: 1, tasks: 10_000 * share, handlers: 2 }),
  '1,000 handlers': (share) => ({ hosts: 10, tasks: 1000 * share, handlers: 1000 * share }),
};

export function startUp({ runs }: Options): Figure[] {
  const project = new Project({ 'site.yml': '[{hosts: h1, gather_facts: false, tasks: [{command: "true"}]}]' });
  const of = medians(7 * runs, { ours: () => play(project, 1), node: () => measure([process.execPath, '-e', '0']) });
  return [slower('A one-task local playbook', of('ours'), '`node -e 0`', of('node'), 4)];
}

/** Tasks that touch no host, at full size and at a tenth of it. */
export function engineAlone({ runs }: Options): Figure[] {
  return Object.entries(SIZES).flatMap(([name, sizeOf]) => {
    const [whole, tenth] = [workOf(sizeOf(1)), workOf(sizeOf(0.1))];
    const of = medians(runs, { whole, tenth });
    const [large, small] = [of('whole').megabytes, of('tenth').megabytes];
    const measured = `${Math.round(large)} MB; a tenth ${Math.round(small)} MB`;
    return [
      slower(`The engine alone, ${name}`, of('whole'), 'a tenth', of('tenth'), 12),
      { work: 'Its memory', measured, ratio: large / small, target: { atMost: 12 } },
    ];
  });
}

function workOf({ hosts, tasks, handlers }: Size): () => Measurement {
  const task = (index: number): string => {
    const action =
      index % 2 ? `set_fact: {v${index}: "{{ inventory_hostname }}"}` : `debug: {msg: "{{ ${index} + 1 }}"}`;
    return `    - {name: task ${index}, ${action}, changed_when: true, notify: handler ${index % handlers}}`;
  };
  const site = [
    '- hosts: all\n  gather_facts: false\n  tasks:',
    ...Array.from({ length: tasks }, (_, index) => task(index)),
    '  handlers:',
    ...Array.from({ length: handlers }, (_, index) => `    - {name: handler ${index}, debug: {msg: ran}}`),
  ];
  const project = new Project({ 'site.yml': site.join('\n'), inventory: `h[1:${hosts}] ansible_connection=local` });
  return () => play(project, hosts);
}

function play(project: Project, hosts: number): Measurement {
  return measure([...CONN3X, '-i', project.path('inventory'), project.path('site.yml')], {
    recap: /: ok=\d+ .* failed=0 /,
    hosts,
  });
}
