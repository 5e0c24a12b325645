import { Project } from '../../test/support/project.js';
import { CONN3X, measure, medians, slower, type Figure, type Measurement, type Options } from './measure.js';

/** The ways that lead to the first role nearly double with each role, and yet each role runs once. */
export function roleDependencies({ runs }: Options): Figure[] {
  const of = medians(3 * runs, { many: workOf(19), few: workOf(8) });
  return [slower('19 roles that each depend on the three before', of('many'), '8 roles', of('few'), 3)];
}

function workOf(count: number): () => Measurement {
  const roles = Array.from({ length: count }, (_, index) => `role${index}`);
  const files = roles.flatMap((role, index) => [
    [`roles/${role}/meta/main.yml`, `dependencies: [${roles.slice(Math.max(0, index - 3), index).join(', ')}]`],
    [`roles/${role}/defaults/main.yml`, `${role}_port: ${index}`],
    [`roles/${role}/tasks/main.yml`, `- {debug: {var: ${role}_port}, changed_when: true, notify: restart ${role}}`],
    [`roles/${role}/handlers/main.yml`, `- {name: restart ${role}, debug: {msg: ran}}`],
  ]);
  const site = `[{hosts: h1, gather_facts: false, roles: [${roles.join(', ')}]}]`;
  const project = new Project({ ...Object.fromEntries(files), 'site.yml': site });
  const expected = { recap: new RegExp(`: ok=${2 * count} .* failed=0 `), hosts: 1 };
  return () => measure([...CONN3X, '-i', project.path('inventory'), project.path('site.yml')], expected);
}
