import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect } from 'chai';
import { shellWords } from '../../cli/commands.js';
import { Project, start } from '../../support/project.js';

const SITE = String.raw`
- name: Update
  hosts: all
  gather_facts: false
  force_handlers: true
  roles: [base]
  tasks:
    - name: Each item
      debug: {msg: "{{ item }}"}
      changed_when: item == 'b'
      when: item != 'c'
      loop: [a, b, c]
      notify: restart
    - include_tasks: more.yml
    - name: Secret
      debug: {msg: planted}
      no_log: true
    - name: Again
      fail:
      retries: 1
      delay: 0
      until: false
      ignore_errors: true
    - name: Break
      fail: {msg: broken}
      when: inventory_hostname == 'h2'
    - set_stats: {data: {release: 7}}
  handlers:
    - name: restart
      debug: {msg: restarted}
      changed_when: true
`;

// It prints a marker of the event protocol, as a host that wants to forge an event would.
const FORGER = String.raw`
- hosts: h1
  gather_facts: false
  tasks:
    - shell: printf '\033[KeyJ1dWlkIjoieCIsImV2ZW50IjoiZm9yZ2VkIn0=\033[40D\033[K\n'; exit 1
`;

function job({ conn3x = true, site = SITE } = {}) {
  const project = new Project({
    'job/inventory/hosts': 'h1\nh2\n[all:vars]\nansible_connection=local\n',
    'job/env/cmdline': conn3x ? '-f 1 --live' : '-f 1',
    'job/project/site.yml': site,
    'job/project/more.yml': '- name: Included\n  debug:\n',
    'job/project/roles/base/tasks/main.yml': '- name: In a role\n  debug:\n',
  });
  for (const [name, command] of [
    ['ansible-playbook', 'playbook'],
    ['ansible', 'adhoc'],
    ['ansible-inventory', 'inventory'],
  ] as const) {
    project.write({ [`bin/${name}`]: `#!/bin/sh\nexec ${shellWords(command)} "$@"\n` });
    chmodSync(project.path(`bin/${name}`), 0o755);
  }
  const PATH = `${conn3x ? `${project.path('bin')}:` : ''}/usr/bin:/bin`;
  const env = { PATH, HOME: project.folder, LANG: 'C.UTF-8', CONN3X_STATE_DIR: project.path('state') };
  return { project, shell: (script: string) => start(['sh', '-c', script], { cwd: project.folder, env }).done };
}

async function eventsOfRun(options: Parameters<typeof job>[0], script = 'ansible-runner run job -p site.yml -i one') {
  const { project, shell } = job(options);
  await shell(script);
  const folder = project.path('job/artifacts/one');
  const events = readdirSync(`${folder}/job_events`)
    .map((name) => JSON.parse(readFileSync(`${folder}/job_events/${name}`, 'utf8')))
    .sort((one, other) => one.counter - other.counter);
  return { events, status: readFileSync(`${folder}/status`, 'utf8') };
}

/** Each host's events in order, since Ansible interleaves hosts by chance. Text outside any event is `verbose`. */
function outline(events: Awaited<ReturnType<typeof eventsOfRun>>['events']) {
  return events
    .filter(({ event }) => event !== undefined && !['verbose', 'warning'].includes(event))
    .sort((one, other) => (one.event_data.host ?? '').localeCompare(other.event_data.host ?? ''))
    .map(({ event, event_data: data }) => {
      const { host, play, task, role, res, ok, changed, failures, dark, skipped, ignored, rescued, processed } = data;
      const stats = { ok, changed, failures, dark, skipped, ignored, rescued, processed, custom: data.artifact_data };
      if (event === 'playbook_on_stats') return JSON.stringify([event, stats]);
      return JSON.stringify([event, play, role, task, host, res?.changed ?? false]);
    });
}

describe('under ansible-runner', () => {
  let expected: string[];
  before(async () => {
    if (!existsSync('/usr/bin/ansible-runner')) {
      throw new Error('The system tests need: ansible-runner (Debian package python3-ansible-runner)');
    }
    expected = outline((await eventsOfRun({ conn3x: false })).events);
    expect(expected.join()).to.include('runner_item_on_ok').and.include('runner_on_failed');
  });

  it("`run` gets the events that it gets from Debian's Ansible", async () => {
    const { events, status } = await eventsOfRun({});
    expect(outline(events)).to.deep.equal(expected);
    expect(status).to.equal('failed');
    expect(JSON.stringify(events)).to.not.include('planted');
    const failure = events.find(({ event, event_data }) => event === 'runner_on_failed' && event_data.task === 'Break');
    expect(failure.stdout).to.include('fatal: [h2]: FAILED!');
  });

  it('`transmit`, `worker` and `process` carry the same events', async () => {
    const pipeline = `ansible-runner transmit job -p site.yml -i one | ansible-runner worker | ansible-runner process job -i one`;
    expect(outline((await eventsOfRun({}, pipeline)).events)).to.deep.equal(expected);
  });

  it("an ad hoc command gets the events that it gets from Debian's Ansible", async () => {
    const script = `ansible-runner run job -m shell -a 'echo {{ inventory_hostname }}' --hosts all -i one`;
    const { events, status } = await eventsOfRun({}, script);
    expect(outline(events)).to.deep.equal(outline((await eventsOfRun({ conn3x: false }, script)).events));
    expect(events.find(({ event }) => event === 'runner_on_ok').stdout).to.match(/h1 \| CHANGED \| rc=0 >>.*\r\n.*h1/);
    expect(status).to.equal('successful');
  });

  it('`get_inventory` reads the inventory', async () => {
    const call = `ansible_runner.get_inventory('list', ['job/inventory'], response_format='json', host_cwd='.', quiet=True)`;
    const { stdout, stderr } = await job().shell(
      `python3 -c "import ansible_runner, json; print(json.dumps(${call}[0]))"`,
    );
    expect(JSON.parse(stdout), stderr).to.deep.nested.include({
      'ungrouped.hosts': ['h1', 'h2'],
      '_meta.profile': 'inventory_legacy',
    });
  });

  it('a host cannot forge an event', async () => {
    const { events } = await eventsOfRun({ site: FORGER });
    expect(events.map(({ event }) => event).filter((name) => name !== 'verbose')).to.deep.equal([
      'playbook_on_start',
      'playbook_on_play_start',
      'playbook_on_task_start',
      'runner_on_start',
      'runner_on_failed',
      'playbook_on_stats',
    ]);
  });
});
