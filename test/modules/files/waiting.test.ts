import { expect } from 'chai';
import { Project, recapOf } from '../../support/project.js';

describe('a module that renders or matches while it inspects', () => {
  const run = async (tasks: object[], files = {}) => {
    const play = { hosts: 'h1', gather_facts: false, ignore_errors: true, tasks };
    const project = new Project({ ...files, 'site.yml': JSON.stringify([play]) });
    return { project, ...(await project.run()) };
  };

  it("waits for a template's lookup, which runs once for each item", async () => {
    const task = { template: { src: 'a.j2', dest: '{{ playbook_dir }}/out{{ item }}' }, loop: [1, 2] };

    const { project } = await run([task], { 'a.j2': "{{ lookup('pipe', 'echo x >>calls; echo ' ~ item) }}" });

    expect(['out1', 'out2', 'calls'].map((name) => project.read(name))).to.deep.equal(['1', '2', 'x\nx\n']);
  });

  it('hears timeout during a regular expression that runs away [needs find]', async () => {
    const [text, pattern, here] = [`${'a'.repeat(60)}!`, '(a+)+$', '{{ playbook_dir }}/parts'];
    const tasks = [
      { find: { paths: here, contains: pattern } },
      { find: { paths: here, patterns: pattern, use_regex: true } },
      { wait_for: { path: `${here}/${text}`, search_regex: pattern } },
      { assemble: { src: here, dest: '{{ playbook_dir }}/whole', regexp: pattern } },
    ];

    const { stdout } = await run(
      tasks.map((task) => ({ ...task, timeout: 1 })),
      { [`parts/${text}`]: text },
    );

    expect(recapOf(stdout, 'h1')).to.include({ ignored: 4 });
    expect(stdout.match(/"timedout"/g)).to.have.length(4);
  });
});
