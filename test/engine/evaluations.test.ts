import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { Project } from '../support/project.js';

const draw = (name: string, value: unknown) =>
  `lookup('pipe', 'echo ${name} >> ' ~ playbook_dir ~ '/log; echo ${value}')`;
const drawn = (values: object) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, `{{ ${draw(name, value)} }}`]));
const holds = (name: string, verdict = true) => `${draw(name, 'x')} ${verdict ? '==' : '!='} 'x'`;
const times = (count: number, names: string[]) => Object.fromEntries(names.map((name) => [name, count]));

/** Rendered once for all hosts of a step. */
const OF_STEP = { name: 'n', any_errors_fatal: false, run_once: false, throttle: 0 };
// prettier-ignore
const OF_ITEM = {
  async: 0, become: false, become_exe: 'sudo', become_flags: '-H', become_method: 'sudo', become_user: 'root',
  check_mode: false, connection: 'local', delay: 0, delegate_facts: false, delegate_to: 'h3', diff: false,
  ignore_errors: false, ignore_unreachable: false, no_log: false, notify: 'restart', poll: 1, port: 22,
  remote_user: 'root', retries: 2, timeout: 50,
};
const CONDITIONS = ['changed_when', 'failed_when', 'until'];
const PER_ITEM = [...Object.keys(OF_ITEM), ...CONDITIONS, 'when', 'args', 'environment', 'module_defaults'];

const TASK = {
  ...drawn({ ...OF_STEP, ...OF_ITEM }),
  command: `echo {{ ${draw('args', 'a')} }}`,
  environment: { A: `{{ ${draw('environment', 'a')} }}` },
  module_defaults: { command: { chdir: `{{ ${draw('module_defaults', '/')} }}` } },
  vars: drawn({ unused: 1 }),
  when: holds('when'),
  changed_when: holds('changed_when'),
  failed_when: holds('failed_when', false),
  until: holds('until'),
};

/** How often each keyword's lookup ran. */
async function counts(task: object, play = {}, files = {}) {
  const site = [
    { hosts: 'h1', gather_facts: false, tasks: [task], handlers: [{ name: 'restart', debug: null }], ...play },
  ];
  const project = new Project({ 'site.yml': JSON.stringify(site), 'empty.yml': '[]', ...files });
  const { code, stdout, stderr } = await project.run();
  expect(code, stdout + stderr).to.equal(0);
  const counted: Record<string, number> = {};
  const lines = existsSync(project.path('log')) ? project.read('log').trim().split('\n') : [];
  for (const name of lines) counted[name] = (counted[name] ?? 0) + 1;
  return counted;
}

describe('the lookup in a keyword', () => {
  const ofStep = times(1, Object.keys(OF_STEP));

  it('runs once for each host', async () => {
    expect(await counts(TASK, { hosts: 'web' })).to.deep.equal({ ...ofStep, ...times(2, PER_ITEM) });
  });

  it('runs once for each item, and that of the loop once for all', async () => {
    const control = { label: 'l', pause: 0, loop_var: 'it', index_var: 'at', extended: false };
    const loop = {
      loop: `{{ [${draw('loop', 1)}, 2] }}`,
      loop_control: { ...drawn(control), break_when: holds('break_when', false) },
    };

    expect(await counts({ ...TASK, ...loop })).to.deep.equal({
      ...ofStep,
      ...times(1, ['loop', 'pause', 'loop_var', 'index_var', 'extended']),
      ...times(2, [...PER_ITEM, 'label', 'break_when']),
    });
  });

  it('runs for each attempt only in the conditions', async () => {
    const task = { ...TASK, register: 'result', until: `${holds('until')} and result.attempts == 2` };

    expect(await counts(task)).to.deep.equal({ ...ofStep, ...times(1, PER_ITEM), ...times(2, CONDITIONS) });
  });

  it('runs in a skipped task only where it decides or shows the skip', async () => {
    const counted = await counts({ ...TASK, when: holds('when', false) });

    expect(counted).to.deep.equal({ ...ofStep, ...times(1, ['delegate_to', 'when', 'no_log']) });
  });

  it('runs once in a play, an include, a rescued task and a connection variable', async () => {
    const play = {
      name: 'p',
      hosts: 'h1',
      serial: 0,
      order: 'sorted',
      strategy: 'linear',
      force_handlers: false,
      gather_facts: false,
      max_fail_percentage: 100,
    };
    const block = [
      drawn({ include_tasks: 'empty.yml' }),
      { ping: null, vars: drawn({ ansible_connection: 'local' }) },
      drawn({ command: 'false' }),
    ];

    expect(await counts({ block, rescue: [{ debug: null }] }, drawn(play))).to.deep.equal(
      times(1, [...Object.keys(play), 'include_tasks', 'ansible_connection', 'command']),
    );
  });

  it('runs once in a macro, though the loop and the hosts are inspected ahead', async () => {
    const hosts = Array.from({ length: 7 }, (_, index) => `h${index}`);
    const files = {
      inventory: hosts.map((host) => `${host} ansible_connection=local\n`).join(''),
      'macros.j2': `{% macro token() %}{{ lookup('pipe', 'echo macro >> log') }}{% endmacro %}`,
      'page.j2': "{% from 'macros.j2' import token %}{{ token() }}",
    };
    const task = { template: { src: 'page.j2', dest: '{{ inventory_hostname }}.{{ item }}' }, loop: [1, 2] };

    expect(await counts(task, { hosts: 'all' }, files)).to.deep.equal({ macro: 14 });
  });

  it('overlaps with those of other hosts', async () => {
    const meet =
      "lookup('pipe', 'touch ' ~ inventory_hostname ~ '; until [ -e h1 -a -e h2 -a -e h3 ]; do sleep 0.02; done')";

    expect(await counts({ debug: { msg: `{{ ${meet} }}` }, timeout: 30 }, { hosts: 'all' })).to.deep.equal({});
  });

  for (const [where, task] of Object.entries({
    when: { debug: null, when: "lookup('pipe', 'sleep 600') == ''" },
    loop: { debug: null, loop: "{{ query('pipe', 'sleep 600') }}" },
    'an argument': { debug: { msg: "{{ lookup('pipe', 'sleep 600') }}" } },
    changed_when: { debug: null, changed_when: "lookup('pipe', 'sleep 600') == ''" },
  })) {
    it(`is ended by the task's timeout in ${where}`, async () => {
      const site = [{ hosts: 'h1', gather_facts: false, tasks: [{ ...task, timeout: 1 }] }];

      expect((await new Project({ 'site.yml': JSON.stringify(site) }).run()).stdout).to.include(
        'Timed out after 1 second(s).',
      );
    });
  }
});

describe('a computed variable that a condition has read', () => {
  it('sees the result as it is once the retries have run out', async () => {
    const tasks = [
      { command: 'true', register: 'probe', until: 'healthy and false', retries: 1, delay: 0, ignore_errors: true },
      { assert: { that: 'not healthy' } },
    ];
    // The sum makes it slow enough to be kept.
    const vars = { healthy: '{{ range(20000) | sum > 0 and probe is succeeded }}' };
    const project = new Project({ 'site.yml': JSON.stringify([{ hosts: 'h1', gather_facts: false, vars, tasks }]) });

    expect((await project.run()).code).to.equal(0);
  });
});
